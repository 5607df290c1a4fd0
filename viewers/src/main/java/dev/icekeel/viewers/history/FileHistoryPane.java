package dev.icekeel.viewers.history;

import dev.icekeel.diagnose.history.FileHistory;
import dev.icekeel.table.Table;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.theme.Theme;
import dev.icekeel.viewers.widget.LoadingPane;
import javafx.scene.layout.*;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The commits that added and removed a file, and the snapshots that list it. */
public final class FileHistoryPane extends LoadingPane {
  public FileHistoryPane(TableSession session, Tasks tasks, ContentFile file) {
    super(tasks);
    Theme.attach(this, FileHistoryPane.class, "history.css");
    Table table = session.table().get();
    load(
        "Tracing the file",
        task -> FileHistory.of(table, file, task),
        history -> {
          VBox all = new VBox();
          HistoryWidgets.damage(history.index().damage()).ifPresent(all.getChildren()::add);
          all.getChildren()
              .add(
                  HistoryWidgets.page(
                      new EventList(session, history.events()),
                      HistoryWidgets.holders(
                          session, "Listed in", history.index(), history.listedIn())));
          VBox.setVgrow(all.getChildren().getLast(), Priority.ALWAYS);
          return all;
        });
  }
}
