package dev.icekeel.bench.window;

import dev.icekeel.app.window.WindowLauncher;
import dev.icekeel.catalog.source.SourceSpec;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.control.TreeTableView;
import javafx.stage.Window;

/** Starts Icekeel on a table, and exits once its tree is laid out with manifests in it. */
public final class FirstTree {
  private FirstTree() {}

  public static void main(String[] arguments) throws InterruptedException {
    Thread.ofPlatform()
        .start(
            () -> WindowLauncher.open(Optional.of(SourceSpec.of(arguments[0])), Optional.empty()));
    while (true) {
      Thread.sleep(20);
      try {
        Platform.runLater(FirstTree::exitIfUsable);
      } catch (IllegalStateException _) {
        // JavaFX has not started yet.
      }
    }
  }

  private static void exitIfUsable() {
    for (Window window : Window.getWindows()) {
      if (window.getScene().lookup(".explore .tree-table-view") instanceof TreeTableView<?> tree
          && !DrivenWindow.rowsOf(tree, "ManifestNode").isEmpty()) {
        window.getScene().addPostLayoutPulseListener(() -> Runtime.getRuntime().halt(0));
        Platform.requestNextPulse();
      }
    }
  }
}
