package dev.icekeel.app.connections;

import dev.icekeel.catalog.connection.Connection;
import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.material2.Material2AL;

/** The saved connections and PyIceberg's, with a way to start a new one. */
final class ConnectionList extends VBox {
  private final ListView<Connection> list = new ListView<>();
  private List<Connection> fromPyIceberg = List.of();
  private boolean isFilling;

  ConnectionList(Consumer<Connection> onChosen, Runnable onNew) {
    getStyleClass().add("known");
    list.setId("connection-list");
    list.setAccessibleText("Connections");
    list.setPlaceholder(Texts.muted("None saved yet"));
    list.setCellFactory(_ -> new Cell());
    list.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, chosen) -> {
              if (chosen != null && !isFilling) {
                onChosen.accept(chosen);
              }
            });
    Button add = new Button("New connection", Icons.of(Material2AL.ADD));
    add.setMaxWidth(Double.MAX_VALUE);
    add.setOnAction(
        _ -> {
          list.getSelectionModel().clearSelection();
          onNew.run();
        });
    VBox.setVgrow(list, Priority.ALWAYS);
    getChildren().addAll(add, list);
  }

  void show(Connections.Known known, Optional<Connection> selected) {
    isFilling = true;
    fromPyIceberg = known.fromPyIceberg();
    list.getItems().setAll(known.all());
    selected.ifPresentOrElse(
        list.getSelectionModel()::select, list.getSelectionModel()::clearSelection);
    isFilling = false;
  }

  boolean isFromPyIceberg(Connection connection) {
    return fromPyIceberg.contains(connection);
  }

  private final class Cell extends ListCell<Connection> {
    Cell() {
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Connection connection, boolean empty) {
      super.updateItem(connection, empty);
      setAccessibleText(connection == null ? null : connection.name());
      if (connection == null) {
        setGraphic(null);
        return;
      }
      String kind =
          isFromPyIceberg(connection) ? "From PyIceberg’s settings" : connection.kind().label();
      setGraphic(new VBox(Texts.plain(connection.name()), Texts.caption(kind)));
    }
  }
}
