package dev.icekeel.viewers.changes;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.FxTest;
import dev.icekeel.viewers.session.TableSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangesViewTest extends FxTest {
  @Test
  void showsTheRowsFilesAndDiagramOfACommitAndComparesWithAnother() {
    TableSession session = sessions.sample("shop.orders");
    show(
        () -> {
          session.travelTo(AsOf.parse("#16", session.table().get().metadata()));
          return new ChangesView(session).node();
        });
    waitForText("From #15 to #16");
    waitForText("326 updated");
    settle();
    screenshot("changes");
    openTab("Files");
    waitForText("deletes.parquet");
    openTab("Manifests");
    waitForText("-m1.avro");
    openTab("Schema and properties");
    waitForText("are the same");
    clickOn("Diagram");
    waitForText("only in #16");
    screenshot("changes-diagram");
    clickOn("#compare-with").write("#16").type(KeyCode.ENTER);
    waitForText("0 added, 0 removed");
    String first = onFx(() -> session.table().get().metadata().metadataLog().getFirst().file());
    interact(() -> lookup("#compare-with").queryTextInputControl().setText(FileNames.of(first)));
    clickOn("#compare-with").type(KeyCode.ENTER);
    waitForText("From that metadata file to the open one");
  }

  @Test
  void aTabThatIsAskedForWhileAComparisonIsBeingDrawnOpensInThatComparison() {
    TableSession session = sessions.sample("shop.orders");
    Node view =
        show(
            () -> {
              session.showView(ChangesView.TITLE);
              Node node = new ChangesView(session).node();
              session.showTab("Files");
              return node;
            });

    interact(
        () -> {
          Label title = (Label) view.lookup(".view-bar .label");
          title
              .textProperty()
              .subscribe(
                  text -> {
                    if (text.equals("From #1 to #2")) {
                      Platform.runLater(() -> session.showTab("Manifests"));
                    }
                  });
          session.travelTo(AsOf.parse("#2", session.table().get().metadata()));
        });
    waitForText("From #1 to #2");
    settle();

    TabPane tabs = lookup(".tab-pane").query();
    assertThat(tabs.getSelectionModel().getSelectedItem().getText()).isEqualTo("Manifests");
  }

  @Test
  void aLongComparisonSaysWhatItWillReadAndWaits(@TempDir Path folder) throws IOException {
    TestTable table = TestTable.in(folder).schema("id long").create().append(row(1));
    DataFile file = table.writeDataFiles(List.of(row(2), row(3))).getFirst();
    table
        .iceberg()
        .newAppend()
        .appendFile(
            DataFiles.builder(table.iceberg().spec())
                .copy(file)
                .withRecordCount(30_000_000)
                .build())
        .commit();
    Path data = table.pathOf(file.location());
    Path hidden = Files.move(data, folder.resolve("hidden"));
    TableSession session = sessions.open(folder);
    show(() -> new ChangesView(session).node());
    waitForText(
        "reads up to 30,000,000 rows in 1 data file ("
            + Quantities.size(file.fileSizeInBytes())
            + ")");

    Files.move(hidden, data);
    clickOn("Compare rows");
    waitForText("2 inserted");
  }

  /** The figures above the tabs bear the same words. */
  private void openTab(String title) {
    clickOn(
        lookup(".tab-label")
            .match((Label label) -> label.getText().equals(title))
            .queryAs(Label.class));
  }
}
