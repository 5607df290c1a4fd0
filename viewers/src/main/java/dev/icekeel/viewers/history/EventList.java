package dev.icekeel.viewers.history;

import dev.icekeel.diagnose.history.Commit;
import dev.icekeel.diagnose.history.Event;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.*;
import javafx.scene.control.Label;
import javafx.scene.layout.*;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** What happened, oldest first: each commit with its time and writer, and what it did. */
final class EventList extends GridPane {
  EventList(TableSession session, List<Event> events) {
    getStyleClass().add("events");
    for (Event event : events) {
      Commit commit = event.commit();
      HBox what = new HBox(Texts.plain(event.phrase()));
      what.getStyleClass().add("fact-value");
      event
          .other()
          .ifPresent(
              file -> {
                ((Label) what.getChildren().getFirst()).setMinWidth(USE_PREF_SIZE);
                what.getChildren().add(HistoryWidgets.file(session, file));
              });
      if (commit.isOffMain()) {
        what.getChildren().add(new Chip("not on main"));
      }
      String when =
          commit
              .snapshot()
              .map(
                  snapshot ->
                      Quantities.instant(snapshot.committedAt())
                          + commit.writer().map(writer -> " · " + writer).orElse(""))
              .orElse(commit.label());
      Label byWhom = CopyMenu.on(Texts.paragraph(when), when);
      byWhom.getStyleClass().add("caption");
      VBox text = new VBox(1, what, byWhom);
      setHgrow(text, Priority.ALWAYS);
      Node operation =
          commit
              .snapshot()
              .flatMap(Snapshot::operation)
              .map(Chip::operation)
              .orElseGet(() -> new Chip("unknown"));
      Node link = HistoryWidgets.commit(session, commit);
      setValignment(link, VPos.TOP);
      setValignment(operation, VPos.TOP);
      addRow(getRowCount(), link, operation, text);
    }
  }
}
