package dev.icekeel.app.window.learn;

import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.Theme;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.IconButton;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Texts;
import java.util.Optional;
import javafx.scene.control.*;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.*;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.material2.*;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/**
 * The strip above the table that tells a lesson's current step. It takes no room between lessons.
 */
public final class LessonPanel extends HBox {
  private final LessonPlayer player;
  private final Label title = Texts.strong("");
  private final Label count = Texts.muted("");
  private final Chip tryIt = new Chip("Try it", Tone.SUCCESS);
  private final Label text = Texts.styled("", "words");
  private final Link reveal = new Link("Show the answer", this::reveal);
  private final Button back = new Button("Back");
  private final Button next = new Button();

  public LessonPanel(LessonPlayer player) {
    this.player = player;
    setId("lesson");
    Theme.attach(this, LessonPanel.class, "lesson.css");
    setMinHeight(USE_PREF_SIZE);
    title.setGraphic(Icons.of(Material2OutlinedMZ.SCHOOL, Tone.PURPLE));
    text.setWrapText(true);
    text.setMinHeight(USE_PREF_SIZE);
    back.setId("lesson-back");
    back.setOnAction(_ -> move(-1));
    next.setId("lesson-next");
    next.getStyleClass().add("accent");
    next.setOnAction(_ -> move(1));
    HBox heading = new HBox(title, count, tryIt, reveal);
    heading.getStyleClass().add("line");
    VBox words = new VBox(3, heading, text);
    setHgrow(words, Priority.ALWAYS);
    HBox buttons =
        new HBox(back, next, new IconButton(Material2AL.CLOSE, "End the lesson", player::stop));
    buttons.getStyleClass().add("line");
    buttons.setMinWidth(USE_PREF_SIZE);
    getChildren().addAll(words, buttons);
    managedProperty().bind(visibleProperty());
    player
        .place()
        .subscribe(
            place -> {
              setVisible(place.isPresent());
              place.ifPresent(this::show);
            });
  }

  /** Keeps the keyboard on Next while a lesson is being read, and says whether one is. */
  public boolean takeFocus() {
    if (isVisible() && !isFocusWithin()) {
      next.requestFocus();
    }
    return isVisible();
  }

  private void show(LessonPlayer.Place place) {
    title.setText(place.lesson().title());
    count.setText((place.index() + 1) + " of " + place.lesson().steps().size());
    text.setText(place.step().text());
    tryIt.setVisible(place.step().answer().isPresent());
    reveal.setVisible(place.step().answer().isPresent());
    back.setDisable(place.index() == 0);
    next.setText(
        !place.isLast() ? "Next" : following(place).isPresent() ? "Next lesson" : "Finish");
    next.setAccessibleHelp(place.step().text());
    takeFocus();
  }

  private void move(int by) {
    Button pressed = by < 0 ? back : next;
    player
        .place()
        .get()
        .ifPresent(
            place -> {
              if (by > 0 && place.isLast()) {
                following(place).ifPresentOrElse(player::start, player::stop);
              } else {
                player.go(new LessonPlayer.Place(place.lesson(), place.index() + by));
              }
            });
    (pressed.isDisabled() ? next : pressed).requestFocus();
  }

  private void reveal() {
    player
        .place()
        .get()
        .map(LessonPlayer.Place::step)
        .ifPresent(step -> text.setText(step.text() + "\n" + step.answer().orElse("")));
    next.requestFocus();
    reveal.setVisible(false);
  }

  private static Optional<Lesson> following(LessonPlayer.Place place) {
    return Lesson.all().stream().skip(Lesson.all().indexOf(place.lesson()) + 1L).findFirst();
  }
}
