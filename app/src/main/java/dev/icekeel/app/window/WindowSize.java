package dev.icekeel.app.window;

import dev.icekeel.app.settings.Settings;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Gives the window its remembered size, as far as the screen allows, and keeps note of changes. */
final class WindowSize {
  private static final double LEAST_WIDTH = 900;
  private static final double LEAST_HEIGHT = 560;
  private static final double TITLE_BAR = 32;

  private WindowSize() {}

  static Scene scene(Stage stage, Parent root, Settings settings) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    Settings.Size size = settings.size();
    Scene scene =
        new Scene(
            root,
            Math.max(LEAST_WIDTH, Math.min(size.width(), screen.getWidth())),
            Math.max(LEAST_HEIGHT, Math.min(size.height(), screen.getHeight() - TITLE_BAR)));
    stage.setScene(scene);
    stage.setMinWidth(LEAST_WIDTH);
    stage.setMinHeight(LEAST_HEIGHT);
    stage.setMaximized(size.maximized());
    stage.setOnHiding(
        _ ->
            settings.setSize(
                stage.isMaximized()
                    ? new Settings.Size(size.width(), size.height(), true)
                    : new Settings.Size(scene.getWidth(), scene.getHeight(), false)));
    return scene;
  }
}
