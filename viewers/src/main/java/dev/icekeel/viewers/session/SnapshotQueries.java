package dev.icekeel.viewers.session;

import dev.icekeel.query.ready.ReadyQuery;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.viewers.widget.CopyMenu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;

/** Menu items that copy a snapshot as a query for another engine. */
public final class SnapshotQueries {
  private SnapshotQueries() {}

  public static void addTo(CopyMenu menu, TableSession session, Snapshot snapshot) {
    for (ReadyQuery query : ReadyQuery.values()) {
      menu.action("Copy query for " + query.engine(), () -> copy(query, session, snapshot));
    }
  }

  public static MenuButton button(TableSession session, Snapshot snapshot) {
    var button = new MenuButton("Copy query for");
    button.getStyleClass().addAll("flat", "small");
    for (ReadyQuery query : ReadyQuery.values()) {
      var item = new MenuItem(query.engine());
      item.setOnAction(_ -> copy(query, session, snapshot));
      button.getItems().add(item);
    }
    return button;
  }

  private static void copy(ReadyQuery query, TableSession session, Snapshot snapshot) {
    CopyMenu.toClipboard(query.of(session.loaded().get(), snapshot));
  }
}
