package dev.icekeel.app.window;

import dev.icekeel.app.window.workspace.TablePage;
import dev.icekeel.app.window.workspace.Workspace;
import dev.icekeel.viewers.SnapshotViews;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.scene.control.TreeTableView;
import javafx.util.Duration;

/** Takes the usual first steps through an open table, each once the one before has been drawn. */
final class WindowTrainingRun {
  /** Enough to reach from the metadata file down to a data file. */
  private static final int ROWS_INSPECTED = 7;

  private final Workspace workspace;
  private final Runnable onEnd;
  private final Deque<Consumer<TablePage>> steps = new ArrayDeque<>();

  WindowTrainingRun(Workspace workspace, Runnable onEnd) {
    this.workspace = workspace;
    this.onEnd = onEnd;
    IntStream.range(1, ROWS_INSPECTED).forEach(row -> steps.add(page -> select(page, row)));
    steps.add(page -> page.timeline().step(-2));
    SnapshotViews.all().forEach(view -> steps.add(page -> page.enter(view.title())));
    steps.add(page -> page.session().runSql("select * from t"));
  }

  void play() {
    var look = new PauseTransition(Duration.millis(150));
    look.setOnFinished(_ -> advance());
    look.play();
  }

  private void advance() {
    if (!workspace.tasks().running().isEmpty()) {
      play();
    } else if (steps.isEmpty()) {
      onEnd.run();
    } else {
      // First, so that a step that fails does not leave the run waiting for ever.
      play();
      workspace.currentTable().ifPresent(steps.remove());
    }
  }

  private static void select(TablePage page, int row) {
    if (page.node().lookup("#explore-tree") instanceof TreeTableView<?> tree) {
      tree.getSelectionModel().select(row);
    }
  }
}
