package dev.icekeel.bench.baseline;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.stage.Stage;

/** A JavaFX window with one label, which exits once that is laid out. */
public final class OneLabel {
  private OneLabel() {}

  public static void main(String[] arguments) {
    Platform.startup(
        () -> {
          var stage = new Stage();
          stage.setScene(new Scene(new Label("one label"), 1000, 720));
          stage.getScene().addPostLayoutPulseListener(() -> Runtime.getRuntime().halt(0));
          stage.show();
        });
  }
}
