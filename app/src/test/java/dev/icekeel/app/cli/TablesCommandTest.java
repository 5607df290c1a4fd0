package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesCommandTest {
  @TempDir Path dir;

  @Test
  void listsAWarehouseInEveryFormat() {
    TestTable.in(dir.resolve("shop/注文")).schema("id long").create();
    TestTable.in(dir.resolve("shop/a,\033[2J")).schema("id long").create();

    assertThat(icekeel("tables", dir).out().lines())
        .containsExactly(
            "namespace  name         type",
            "─────────  ───────────  ─────",
            "shop       a,\\u001b[2J  table",
            "shop       注文         table");
    assertThat(icekeel("tables", dir, "--format", "csv").out())
        .isEqualTo("namespace,name,type\nshop,\"a,\033[2J\",table\nshop,注文,table\n");
    assertThat(icekeel("tables", dir, "--format", "json").json().at("/1/name").asText())
        .isEqualTo("注文");
  }

  @Test
  void aRefusalExitsWithTwoAndHasAStackTraceOnlyOnRequest() {
    Run run = icekeel("tables", dir.resolve("nope"));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("nope does not exist").doesNotContain("\tat ");
    assertThat(icekeel("tables", dir.resolve("nope"), "--debug").err()).contains("\tat ");
  }

  @Test
  void aMistakeInUsagePointsToTheHelp() {
    Run run = icekeel("tables", dir, "--fromat", "json");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("--fromat", "icekeel tables --help");
    assertThat(icekeel("tabels", dir).err()).contains("\"tabels\" is not a command");
    assertThat(icekeel("tables", dir, "--ref", "audit").err()).contains("use --at");
    assertThat(icekeel("tables", "--help").out()).contains("--recorded-paths");
  }
}
