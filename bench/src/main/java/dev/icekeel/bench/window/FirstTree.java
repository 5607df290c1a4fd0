package dev.icekeel.bench.window;

import dev.icekeel.app.Main;
import javafx.application.Platform;
import javafx.collections.ObservableList;
import javafx.scene.Scene;
import javafx.scene.control.TreeTableView;
import javafx.stage.Window;

/** Starts Icekeel on a table, and exits once its tree is laid out with manifests in it. */
public final class FirstTree {
  private FirstTree() {}

  public static void main(String[] arguments) throws InterruptedException {
    Thread.ofPlatform().start(() -> Main.main(arguments));
    while (true) {
      Thread.sleep(50);
      try {
        Platform.runLater(FirstTree::watch);
        return;
      } catch (IllegalStateException _) {
        // JavaFX has not started yet.
      }
    }
  }

  /** Looks after each layout, as the baseline does, and so adds no events of its own. */
  private static void watch() {
    ObservableList<Window> windows = Window.getWindows();
    Runnable listen =
        () ->
            windows.stream()
                .map(Window::getScene)
                .forEach(scene -> scene.addPostLayoutPulseListener(() -> exitIfUsable(scene)));
    windows.subscribe(listen);
    listen.run();
  }

  private static void exitIfUsable(Scene scene) {
    if (scene.lookup("#explore-tree") instanceof TreeTableView<?> tree
        && !DrivenWindow.rowsOf(tree, "ManifestNode").isEmpty()) {
      Runtime.getRuntime().halt(0);
    }
  }
}
