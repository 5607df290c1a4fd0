package dev.icekeel.viewers.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.icekeel.viewers.session.TableSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportsTest extends QueryTest {
  @TempDir Path folder;

  private void export(String kind, String name) {
    chosen = folder.resolve(name);
    clickOn("Export").clickOn(kind + "…");
    settle();
  }

  @Test
  void savesEveryRowInTheOrderShownWithFormulasKeptAsText() throws IOException {
    run(
        open(sessions.sample("shop.products")),
        "select range as n, '=cmd' as note from range(3000)");
    clickOn(
        lookup(".grid-title .name")
            .match(node -> ((Label) node).getText().equals("n"))
            .queryAs(Node.class));
    waitForText("↑ n");
    clickOn("↑ n");
    waitForText("↓ n");

    export("CSV for a spreadsheet", "sheet.csv");
    assertThat(Files.readAllLines(chosen)).hasSize(3001).startsWith("n,note", "2999,'=cmd");
    assertThat(texts()).anyMatch(text -> text.startsWith("Exported 3,000 rows"));
    export("CSV with exact text", "exact.csv");
    assertThat(Files.readAllLines(chosen)).contains("0,=cmd");
    export("Parquet", "rows.parquet");
    assertThat(Files.readAllBytes(chosen)).startsWith("PAR1".getBytes(UTF_8));
  }

  @Test
  void asksBeforeReplacingAFileThatTheDialogDidNotAskAbout() throws IOException {
    Path precious = Files.writeString(folder.resolve("rows.json"), "precious");
    TableSession session = open(sessions.sample("shop.products"));
    run(session, "select count(*) as n from t");

    export("JSON", "rows");
    assertThat(precious).hasContent("precious");
    run(session, "select 1");
    clickOn("Replace it");
    waitForText("Exported 1 row");

    assertThat(new ObjectMapper().readTree(precious.toFile()).toString()).isEqualTo("[{\"n\":8}]");
  }
}
