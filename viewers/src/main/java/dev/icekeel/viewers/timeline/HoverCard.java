package dev.icekeel.viewers.timeline;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.session.Mark;
import dev.icekeel.viewers.session.Marks;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A summary of the stop under the pointer, floating above the timeline. */
final class HoverCard extends VBox {
  private static final int MOST_LINES = 3;

  HoverCard() {
    getStyleClass().add("hover-card");
    setManaged(false);
    setMaxWidth(640);
    setMouseTransparent(true);
    setVisible(false);
  }

  /** Shows the card with the middle of its lower edge at a point of its parent. */
  void show(TimelineModel history, int index, Marks marks, Point2D at, double parentWidth) {
    Stop stop = history.stops().get(index);
    HBox title = new HBox();
    title.getStyleClass().add("title-line");
    getChildren().setAll(title);
    stop.snapshot()
        .ifPresentOrElse(
            snapshot -> {
              title
                  .getChildren()
                  .add(
                      Texts.strong(
                          history.metadata().snapshots().label(snapshot)
                              + " · "
                              + Quantities.instant(stop.time())));
              snapshot.operation().map(Chip::operation).ifPresent(title.getChildren()::add);
              getChildren().add(Texts.styled(Long.toString(snapshot.id()), "mono", "muted"));
              Commits.change(snapshot).map(Texts::plain).ifPresent(getChildren()::add);
              getChildren()
                  .add(
                      Texts.muted(
                          snapshot.writer().map(writer -> "By " + writer + " · ").orElse("")
                              + history.standingOf(index)));
              marks
                  .of(new NodeAddress.OfSnapshot(snapshot.id()))
                  .filter(mark -> mark != Mark.ADVICE)
                  .ifPresent(
                      mark ->
                          getChildren()
                              .add(
                                  new Label(
                                      mark == Mark.ERROR
                                          ? "Damaged: see Check"
                                          : "Has a warning: see Check",
                                      mark.icon())));
            },
            () -> {
              title.getChildren().add(Texts.strong("Now"));
              getChildren().add(Texts.muted("The current snapshot under the current schema"));
            });
    stop.pins().stream()
        .filter(pin -> pin.tone() != Tone.WARNING)
        .limit(MOST_LINES)
        .forEach(pin -> title.getChildren().add(new Chip(pin.text(), pin.tone())));
    List<TimelineModel.Tick> ticks = history.ticksBefore(index);
    if (!ticks.isEmpty()) {
      getChildren()
          .add(
              Texts.caption(
                  "Before it, "
                      + Quantities.count(ticks.size(), "metadata file")
                      + " with no snapshot here; right-click to open"));
    }
    setVisible(true);
    applyCss();
    autosize();
    relocate(
        Math.rint(
            Math.clamp(at.getX() - getWidth() / 2, 8, Math.max(8, parentWidth - getWidth() - 8))),
        Math.rint(at.getY() - getHeight()));
  }
}
