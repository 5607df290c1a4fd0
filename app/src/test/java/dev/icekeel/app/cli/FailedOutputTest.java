package dev.icekeel.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailedOutputTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "tables;T",
        "sql;T;from t",
        "check;T",
        "diff;T;main;main",
        "show;T",
        "dump;T",
        "--version",
        "--help"
      })
  void aFailedWriteExitsWithTwo(String command, @TempDir Path folder) {
    TestTable table = TestTable.in(folder).schema("id long").create().append(Row.row(1));
    String[] arguments = command.replace(";T", ";" + table.metadataFile()).split(";", -1);
    assertThat(Run.icekeel((Object[]) arguments).exitCode()).isZero();
    var closed = new PrintWriter(new StringWriter());
    closed.close();
    assertThat(
            Icekeel.run(
                new Terminal(closed, new PrintWriter(new StringWriter()), false), arguments))
        .isEqualTo(2);
  }
}
