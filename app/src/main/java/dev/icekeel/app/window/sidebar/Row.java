package dev.icekeel.app.window.sidebar;

import dev.icekeel.app.settings.RecentSource;
import dev.icekeel.app.window.learn.Lesson;
import dev.icekeel.app.window.workspace.Page;
import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.connection.Connection;
import dev.icekeel.catalog.source.Source;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.TreeItem;

/** A line of the sidebar. */
sealed interface Row {
  record Heading(String title) implements Row {}

  /** A catalog when the namespace is empty. */
  record Folder(Source source, List<String> namespace) implements Row {}

  record Entry(Source source, CatalogEntry entry, boolean showsNamespace) implements Row {}

  record Open(Page page) implements Row {}

  /** A connection that is not open. */
  record Saved(Connection connection) implements Row {}

  record Recent(RecentSource source) implements Row {}

  record Learn(Lesson lesson) implements Row {}

  /** Stands in for rows that are loading, absent or out of reach. */
  record Note(String text, Optional<Runnable> retry) implements Row {
    static TreeItem<Row> item(String text) {
      return new TreeItem<>(new Note(text, Optional.empty()));
    }
  }
}
