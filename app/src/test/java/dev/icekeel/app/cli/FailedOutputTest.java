package dev.icekeel.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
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

  @Test
  void aCommandStopsWhenItsOutputIsLost() throws IOException {
    Writer gone = Writer.nullWriter();
    gone.close();
    var errors = new StringWriter();
    var terminal =
        new Terminal(new PrintWriter(new StoppingWriter(gone)), new PrintWriter(errors), false);
    assertThat(
            Icekeel.run(
                terminal, "sql", "@sample", "select * from range(100000)", "--format", "csv"))
        .isEqualTo(2);
    assertThat(errors.toString()).doesNotContain("Something went wrong");
    assertThatThrownBy(() -> terminal.out().print("more"))
        .isInstanceOf(StoppingWriter.OutputLost.class);
  }
}
