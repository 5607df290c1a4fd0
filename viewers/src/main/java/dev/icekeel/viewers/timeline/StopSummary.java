package dev.icekeel.viewers.timeline;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.OperationStyle;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.Texts;
import dev.icekeel.viewers.widget.VisibleText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The line above the slider: which point is selected, and what its commit did. */
final class StopSummary extends HBox {
  private final Label titleLabel = Texts.strong("");
  private final Label detailLabel = Texts.muted("");
  private List<Stop.Pin> shownChips = List.of();

  StopSummary() {
    titleLabel.setMinWidth(USE_PREF_SIZE);
    getChildren().addAll(titleLabel, detailLabel);
    getStyleClass().add("stop-summary");
    setMinWidth(0);
    setPrefWidth(0);
    HBox.setHgrow(this, Priority.ALWAYS);
  }

  /** Shows a state, and gives the same in words for a screen reader. */
  String show(TimelineModel history, TableState state) {
    Snapshots snapshots = history.metadata().snapshots();
    boolean isNow = state.asOf() instanceof AsOf.Now;
    String title =
        Stream.concat(
                isNow ? Stream.of("Now") : Stream.empty(),
                state.snapshot().stream()
                    .flatMap(
                        snapshot ->
                            Stream.of(
                                snapshots.label(snapshot),
                                Quantities.instant(snapshot.committedAt()))))
            .collect(Collectors.joining(" · "));
    titleLabel.setText(VisibleText.line(title));
    showChips(state);
    String detail =
        state
            .snapshot()
            .map(
                snapshot ->
                    Stream.concat(
                            Commits.change(snapshot).stream(),
                            isNow
                                ? Stream.empty()
                                : Stream.of(history.standingOf(snapshots.indexOf(snapshot))))
                        .collect(Collectors.joining(" · ")))
            .orElse(
                snapshots.inOrder().isEmpty()
                    ? "No snapshots yet: nothing has been written to this table"
                    : "No current snapshot");
    detailLabel.setText(VisibleText.line(detail));
    return title
        + ", "
        + state
            .snapshot()
            .flatMap(Snapshot::operation)
            .map(operation -> operation + ", ")
            .orElse("")
        + detail;
  }

  /** Chips that stay the same during a drag are not made again. */
  private void showChips(TableState state) {
    List<Stop.Pin> chips = new ArrayList<>();
    state
        .snapshot()
        .flatMap(Snapshot::operation)
        .ifPresent(name -> chips.add(new Stop.Pin(name, OperationStyle.of(name).tone())));
    switch (state.asOf()) {
      case AsOf.Ref ref -> chips.add(new Stop.Pin("as " + ref.name(), Tone.ACCENT));
      case AsOf.Time time ->
          chips.add(new Stop.Pin("current at " + Quantities.instant(time.time()), Tone.ACCENT));
      case AsOf.Now _, AsOf.SnapshotId _ -> {}
    }
    if (!chips.equals(shownChips)) {
      shownChips = chips;
      getChildren().removeIf(Chip.class::isInstance);
      getChildren()
          .addAll(1, chips.stream().map(chip -> new Chip(chip.text(), chip.tone())).toList());
    }
  }
}
