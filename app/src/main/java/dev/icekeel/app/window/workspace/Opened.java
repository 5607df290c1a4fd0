package dev.icekeel.app.window.workspace;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.NotATable;
import dev.icekeel.catalog.source.PastedPath;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.check.DroppedTableFolder;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What a source or a catalog's entry turned out to be. Found in the background. */
sealed interface Opened {
  record AsTable(LoadedTable table) implements Opened {}

  record AsView(Source source, TableName name) implements Opened {}

  record AsCatalog(Source source) implements Opened {}

  record AsFile(StoredFile file) implements Opened {}

  /** Opens a source, or uses the open one that is the same. */
  static Opened of(
      SourceSpec typed,
      List<Source> open,
      Connections connections,
      Progress progress,
      Consumer<Runnable> onCancel) {
    SourceSpec spec =
        typed.source().equals("@sample") && typed.table().isEmpty()
            ? typed.withTable("shop.orders")
            : absolute(typed);
    Optional<Source> same =
        open.stream().filter(source -> anyTable(source.spec()).equals(anyTable(spec))).findFirst();
    if (same.isPresent()) {
      return within(same.get(), spec, progress);
    }
    Source source;
    try {
      source = Source.open(spec, connections, progress);
    } catch (NotATable e) {
      return new AsFile(e.file());
    }
    onCancel.accept(source::close);
    try {
      return within(source, spec, progress);
    } catch (RuntimeException e) {
      source.close();
      throw e;
    }
  }

  static Opened entry(Source source, TableName name, Progress progress) {
    try {
      return new AsTable(source.load(name, progress));
    } catch (Refusal e) {
      if (source
          .catalog()
          .entries(name.namespace(), progress)
          .contains(new CatalogEntry(name, CatalogEntry.Kind.VIEW))) {
        return new AsView(source, name);
      }
      throw e;
    }
  }

  private static Opened within(Source source, SourceSpec spec, Progress progress) {
    if (source.isSingleTable()) {
      return entry(source, source.selected(progress).orElseThrow(), progress);
    }
    if (spec.table().isEmpty()) {
      return catalog(source, progress);
    }
    String typed = spec.table().get();
    TableName name =
        source
            .find(TableName.parse(typed), progress)
            .orElseThrow(() -> new Refusal("There is no table " + typed + " in " + spec + "."));
    return entry(source, name, progress);
  }

  private static Opened catalog(Source source, Progress progress) {
    Optional<DroppedTableFolder> dropped = DroppedTableFolder.in(source, progress);
    if (dropped.isPresent()) {
      throw new Refusal(dropped.get().text(Instant.now()));
    }
    return new AsCatalog(source);
  }

  /**
   * Makes a local path absolute, so that a recent source still opens from another working folder.
   */
  private static SourceSpec absolute(SourceSpec spec) {
    boolean isPath =
        !spec.source().isBlank()
            && !spec.source().matches("(?s)\\s*[\"']?(@|(?!file:)[\\w+]{2,}:).*");
    return isPath ? spec.withSource(PastedPath.clean(spec.source())) : spec;
  }

  private static SourceSpec anyTable(SourceSpec spec) {
    return spec.withTable("");
  }
}
