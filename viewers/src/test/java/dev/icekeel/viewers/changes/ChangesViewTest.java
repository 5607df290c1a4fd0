package dev.icekeel.viewers.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.viewers.FxTest;
import dev.icekeel.viewers.session.TableSession;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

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

  /** The figures above the tabs bear the same words. */
  private void openTab(String title) {
    clickOn(
        lookup(".tab-label")
            .match((Label label) -> label.getText().equals(title))
            .queryAs(Label.class));
  }
}
