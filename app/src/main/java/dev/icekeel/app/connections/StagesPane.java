package dev.icekeel.app.connections;

import dev.icekeel.catalog.connection.Connection;
import dev.icekeel.catalog.source.ConnectionTester;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.store.ConnectionFailure.Stage;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2MZ;

/** Tests a connection, ticking off each stage as it passes. */
final class StagesPane extends VBox {
  private final TaskSlot slot;
  private final Button button = new Button("Test");
  private final Map<Stage, HBox> rows = new EnumMap<>(Stage.class);

  /** The supplier gives nothing while the form is incomplete. */
  StagesPane(Tasks tasks, Supplier<Optional<Connection>> connection) {
    slot = tasks.slot();
    getStyleClass().add("stages");
    button.setId("test-connection");
    button.setOnAction(
        _ -> {
          if (slot.isRunning()) {
            reset();
          } else {
            connection.get().ifPresent(this::test);
          }
        });
    HBox title = new HBox(Texts.heading("Connection test"), Texts.spacer(), button);
    title.setAlignment(Pos.CENTER_LEFT);
    getChildren().add(title);
    for (Stage stage : Stage.values()) {
      HBox row = new HBox();
      row.getStyleClass().add("stage");
      rows.put(stage, row);
      getChildren().add(row);
    }
    reset();
  }

  void reset() {
    slot.drop();
    button.setText("Test");
    for (Stage stage : rows.keySet()) {
      show(stage, Icons.of(Material2MZ.MORE_HORIZ, Tone.NEUTRAL), "not tried", Optional.empty());
    }
  }

  private void test(Connection connection) {
    reset();
    button.setText("Stop");
    Deque<Stage> ahead = new ArrayDeque<>(rows.keySet());
    showRunning(ahead.element());
    slot.start(
        "Testing the connection",
        task ->
            ConnectionTester.run(
                () -> Source.open(connection, task),
                result -> task.publish(() -> advance(result, ahead)),
                task),
        results -> {
          results.forEach(this::show);
          button.setText("Test");
        },
        failure -> {
          reset();
          if (!Failures.isCancellation(failure)) {
            Stage stage = Objects.requireNonNullElse(ahead.peek(), Stage.REACH);
            String message = Failures.message(failure);
            show(new ConnectionTester.Result(stage, ConnectionTester.Outcome.FAILED, message));
          }
        });
  }

  private void advance(ConnectionTester.Result result, Deque<Stage> ahead) {
    show(result);
    ahead.remove();
    if (!ahead.isEmpty()) {
      showRunning(ahead.element());
    }
  }

  private void showRunning(Stage stage) {
    show(stage, new ProgressIndicator(), "running", Optional.empty());
  }

  private void show(ConnectionTester.Result result) {
    Optional<String> detail = Optional.of(result.detail()).filter(text -> !text.isEmpty());
    switch (result.outcome()) {
      case PASSED ->
          show(
              result.stage(),
              Icons.of(Material2AL.CHECK_CIRCLE, Tone.SUCCESS),
              "passed",
              detail.map(StagesPane::subject));
      case SKIPPED ->
          show(
              result.stage(),
              Icons.of(Material2MZ.REMOVE_CIRCLE_OUTLINE, Tone.NEUTRAL),
              "not tried",
              detail.map(Texts::paragraph));
      case FAILED ->
          show(
              result.stage(),
              Icons.of(Material2AL.ERROR, Tone.DANGER),
              "failed",
              detail.map(StagesPane::failure));
    }
  }

  private static Label subject(String name) {
    Label label = Texts.muted(name);
    label.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    return label;
  }

  private static Label failure(String message) {
    Label label = Texts.sentences(message);
    label.getStyleClass().add("failure");
    return CopyMenu.on(label, message);
  }

  private void show(Stage stage, Node mark, String state, Optional<Label> detail) {
    Label name = Texts.plain(stage.label());
    name.setAccessibleText(stage.label() + ": " + state);
    VBox words = new VBox(2, name);
    detail.ifPresent(words.getChildren()::add);
    HBox.setHgrow(words, Priority.ALWAYS);
    StackPane place = new StackPane(mark);
    place.getStyleClass().add("stage-mark");
    Objects.requireNonNull(rows.get(stage)).getChildren().setAll(place, words);
  }
}
