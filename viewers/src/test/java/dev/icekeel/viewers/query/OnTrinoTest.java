package dev.icekeel.viewers.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.viewers.session.TableSession;
import java.util.Map;
import javafx.scene.control.CheckBox;
import org.junit.jupiter.api.Test;

class OnTrinoTest extends QueryTest {
  private TableSession openWith(String server) {
    return open(
        sessions.open(
            SourceSpec.of("@sample")
                .withTable("shop.products")
                .withProperties(Map.of("trino.uri", server, "trino.catalog", "system"))));
  }

  private CheckBox box() {
    return lookup(".check-box").queryAllAs(CheckBox.class).stream()
        .filter(box -> box.getText().equals("Run on Trino"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void isNotOfferedWithoutAServer() {
    open(sessions.sample("shop.products"));
    assertThat(box().isVisible()).isFalse();
  }

  @Test
  void aWriteIsRefusedAndSqlFromAnotherViewRunsHere() {
    TableSession session = openWith("http://127.0.0.1:1");
    clickOn("Run on Trino");
    typeAndRun("delete from t");
    waitForText("sends Trino only queries");
    run(session, "select count(*) from t");
    assertThat(cells()).containsExactly("8");
    assertThat(box().isSelected()).isFalse();
  }

  @Test
  void tickingTheBoxRunsTheLastStatementThere() {
    String server = System.getenv("ICEKEEL_TEST_TRINO");
    if (server == null) {
      String reason =
          "Left out OnTrinoTest's query: it needs Trino. `.ci/servers .ci/trino scripts/test` runs it.";
      System.err.println(reason);
      abort(reason);
      return;
    }
    openWith(server);
    typeAndRun("select 7 / 2");
    assertThat(cells()).containsExactly("3.5");
    clickOn("Run on Trino");
    assertThat(cells()).containsExactly("3");
    assertThat(texts()).contains("1 row", "on Trino");
    screenshot("query-trino");
  }
}
