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
import java.util.StringJoiner;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The line above the slider: which point is selected, and what its commit did. */
final class StopSummary extends HBox {
  private final Label titleLabel = Texts.strong("");
  private final Label detailLabel = Texts.muted("");
  private List<Stop.Badge> shownChips = List.of();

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
    var title = new StringJoiner(" · ");
    var detail = new StringJoiner(" · ");
    if (isNow) {
      title.add("Now");
    }
    if (state.snapshot().isPresent()) {
      Snapshot snapshot = state.snapshot().get();
      title.add(snapshots.label(snapshot)).add(Quantities.instant(snapshot.committedAt()));
      Commits.change(snapshot).ifPresent(detail::add);
      if (!isNow) {
        detail.add(history.describeStatus(snapshots.indexOf(snapshot)));
      }
    } else if (snapshots.inOrder().isEmpty()) {
      detail.add("No snapshots yet: nothing has been written to this table");
    } else {
      detail.add("No current snapshot");
    }
    titleLabel.setText(VisibleText.line(title.toString()));
    showChips(state);
    detailLabel.setText(VisibleText.line(detail.toString()));
    String operation =
        state.snapshot().flatMap(Snapshot::operation).map(name -> name + ", ").orElse("");
    return title + ", " + operation + detail;
  }

  /** Chips that stay the same during a drag are not made again. */
  private void showChips(TableState state) {
    List<Stop.Badge> chips = new ArrayList<>();
    state
        .snapshot()
        .flatMap(Snapshot::operation)
        .ifPresent(name -> chips.add(new Stop.Badge(name, OperationStyle.of(name).tone())));
    switch (state.asOf()) {
      case AsOf.Ref ref -> chips.add(new Stop.Badge("as " + ref.name(), Tone.ACCENT));
      case AsOf.Time time ->
          chips.add(new Stop.Badge("current at " + Quantities.instant(time.time()), Tone.ACCENT));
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
