package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.app.settings.Settings;
import dev.icekeel.app.window.workspace.EarlyOpening;
import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.sample.TestTable;
import dev.icekeel.viewers.task.BackgroundTask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlyOpeningTest extends WindowTest {
  @TempDir Path folder;

  @Test
  void aTableThatWasReadBeforeTheWindowIsShown() {
    takeOver(begin("@sample", Runnable::run));
    settle();

    assertThat(title()).startsWith("orders");
  }

  @Test
  void anEarlyFailureIsShownAndTryingAgainLooksAfresh() {
    Path table = folder.resolve("events");
    takeOver(begin(table.toString(), Runnable::run));
    settle();
    assertThat(texts()).contains("Could not open events");

    TestTable.in(table).schema("id long").create();
    click("Try again");

    assertThat(onFx(() -> window.workspace().currentTable())).isPresent();
  }

  @Test
  void anOpeningThatIsStillUnderWayCanBeCancelled() {
    List<Runnable> heldBack = new ArrayList<>();
    takeOver(begin("@sample", heldBack::add));

    interact(
        () -> List.copyOf(window.workspace().tasks().running()).forEach(BackgroundTask::cancel));
    heldBack.forEach(Runnable::run);
    settle();

    assertThat(texts()).contains("Cancelled");
    assertThat(window.workspace().pages()).isEmpty();
  }

  @Test
  void aTableThatIsOpenBeforeTheWindowShowsHasTheKeyboardInItsTree() {
    interact(
        () -> {
          Settings settings = window.workspace().settings();
          stage.close();
          stage = new Stage();
          window =
              new MainWindow(
                  stage,
                  window.workspace().tasks(),
                  settings,
                  workspace -> workspace.open(begin("@sample", Runnable::run), _ -> {}));
        });
    waitUntil(() -> window.workspace().currentTable().isPresent());

    interact(stage::show);
    settle();

    assertThat(onFx(() -> stage.getScene().getFocusOwner().getId())).isEqualTo("explore-tree");
  }

  private EarlyOpening begin(String source, Executor background) {
    return new EarlyOpening(SourceSpec.of(source), this::connections, background);
  }

  private Connections connections() {
    return window.workspace().settings().connections();
  }

  private void takeOver(EarlyOpening begun) {
    interact(() -> window.workspace().open(begun, _ -> {}));
  }
}
