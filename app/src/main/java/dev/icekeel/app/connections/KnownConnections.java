package dev.icekeel.app.connections;

import dev.icekeel.catalog.connection.Connection;
import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The user's connections as the window sees them, and the way to their dialog. */
public final class KnownConnections {
  private final Connections connections;
  private final TaskSlot reading;
  private final ObservableList<Connection> listed = FXCollections.observableArrayList();
  private Consumer<Optional<String>> editor = _ -> {};

  public KnownConnections(Connections connections, Tasks tasks) {
    this.connections = connections;
    this.reading = tasks.slot();
    refresh();
  }

  public ObservableList<Connection> listed() {
    return listed;
  }

  /** What cannot be read is left out here; the dialog says why. */
  public void refresh() {
    reading.start(
        "Reading connections",
        _ -> connections.list().all(),
        found -> {
          if (!found.equals(listed)) {
            listed.setAll(found);
          }
        },
        _ -> listed.clear());
  }

  /** Asks for the dialog each time that it is needed, so that it can be built late. */
  public void editWith(Supplier<ConnectionDialog> dialog) {
    editor = name -> dialog.get().show(name);
  }

  /** Opens the dialog on the connection of this name, or on a new one. */
  public void edit(Optional<String> name) {
    editor.accept(name);
  }
}
