package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.store.Places;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownStatistics;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The tables of a source, as far as they may use the files in one another's folders. They are read
 * when first needed, and once.
 */
public final class OtherTables {
  private static final int TABLES_UNASKED = 50;
  private static final int FILES_UNASKED = 2_000;
  private static final String TOO_MANY =
      "the other tables are too many or too large to read unasked, and a check of the whole catalog reads them";

  private final Source source;
  private final boolean isAsked;
  private final Progress progress;
  private final List<Use> uses = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();
  private final Places places = new Places();
  private boolean isRead;
  private long filesRead;

  /** The places of the files that a table lists outside its own folders. */
  private record Use(CheckOptions.Neighbour table, Set<String> elsewhere) {}

  /** Unless the whole catalog was asked for, only so many tables and manifests are read. */
  public OtherTables(Source source, boolean isAsked, Progress progress) {
    this.source = source;
    this.isAsked = isAsked;
    this.progress = progress;
  }

  /**
   * Why another table may need one of these files. A table that was opened by its folder has no
   * known catalog: the folders beside it are looked at, but it counts for nothing if they cannot be
   * read.
   */
  Optional<String> claim(CheckContext table, List<StoredFile> files) {
    if (!isRead) {
      isRead = true;
      read(table.loaded());
    }
    String folder = table.storage().resolve(table.loaded().folder());
    for (StoredFile file : files) {
      String place = places.ofFile(file.location());
      // The tables beside a copy know the file by its path in the original.
      String recorded =
          Locations.below(folder, file.location())
              .flatMap(
                  rest ->
                      table.metadata().location().map(location -> Locations.child(location, rest)))
              .map(places::ofFile)
              .orElse(place);
      for (Use use : uses) {
        TableName name = use.table().name();
        if (name.equals(table.loaded().name())) {
          continue;
        }
        if (use.elsewhere().contains(place) || use.elsewhere().contains(recorded)) {
          return Optional.of("the table " + name + " lists " + file.path());
        }
        if (isInAny(use.table().folders(), place)) {
          return Optional.of(file.path() + " is also in a folder of the table " + name);
        }
      }
    }
    return source.isSingleTable() ? Optional.empty() : gaps.stream().findFirst();
  }

  private void read(LoadedTable checked) {
    Map<TableName, Supplier<LoadedTable>> tables = new LinkedHashMap<>();
    try {
      if (source.isSingleTable()) {
        findBeside(checked, tables);
      } else {
        findInCatalog(tables);
      }
    } catch (Refusal e) {
      gaps.add("the other tables could not be listed. " + e.getMessage());
    }
    if (!isAsked) {
      tables.remove(checked.name());
    }
    for (var table : tables.entrySet()) {
      try {
        if (!isWithinLimit(1)) {
          return;
        }
        read(table.getKey(), table.getValue().get().table());
      } catch (Refusal e) {
        gaps.add(
            "the table "
                + table.getKey()
                + " may list them, and could not be read. "
                + e.getMessage());
      }
    }
  }

  private void findInCatalog(Map<TableName, Supplier<LoadedTable>> tables) {
    if (!isAsked
        && source.catalog().someTables(TABLES_UNASKED + 1, progress).size() > TABLES_UNASKED) {
      gaps.add(TOO_MANY);
      return;
    }
    Consumer<List<String>> forbidden =
        namespace ->
            gaps.add("the tables of " + String.join(".", namespace) + " may not be listed");
    for (CatalogEntry entry : source.catalog().allEntries(forbidden, progress)) {
      if (entry.kind() == CatalogEntry.Kind.TABLE) {
        tables.put(entry.name(), () -> source.load(entry.name(), progress));
      }
    }
  }

  private void findBeside(LoadedTable checked, Map<TableName, Supplier<LoadedTable>> tables) {
    Store store = source.catalog().locate(checked.name(), progress).orElseThrow().store();
    String own = Places.of(checked.storage().resolve(checked.folder()));
    List<String> folders = store.children(FileNames.folderOf(own), progress).folders();
    if (folders.size() > TABLES_UNASKED) {
      return;
    }
    for (String folder : folders) {
      if (!Places.of(folder).equals(own)) {
        var name = new TableName(List.of(), FileNames.of(Locations.withoutTrailingSlash(folder)));
        var pointer =
            new Pointer(Pointer.Target.METADATA_FOLDER, Locations.child(folder, "metadata"), store);
        tables.put(name, () -> source.load(name, pointer, progress));
      }
    }
  }

  private void read(TableName name, Table table) {
    TableMetadata metadata = table.metadata();
    Set<String> elsewhere = ConcurrentHashMap.newKeySet();
    uses.add(new Use(CheckOptions.Neighbour.of(name, table), elsewhere));
    List<String> own = metadata.folders().stream().map(Places::of).toList();
    Consumer<String> note =
        path -> {
          // Format version 4 records paths relative to the table's location.
          String absolute =
              FileNames.resolve(
                  metadata.location().orElseGet(() -> table.storage().resolve("")), path);
          String place = places.ofFile(absolute);
          if (!isInAny(own, place)) {
            elsewhere.add(place);
          }
        };
    metadata.metadataLog().forEach(entry -> note.accept(entry.file()));
    KnownStatistics.of(metadata).forEach(file -> note.accept(file.path()));
    metadata.snapshots().inOrder().forEach(snapshot -> snapshot.manifestList().ifPresent(note));
    note.accept(table.metadataFile().location());
    if (!isWithinLimit(metadata.snapshots().inOrder().size())) {
      return;
    }
    HistoryIndex index = HistoryIndex.ofLists(table, progress);
    if (!isWithinLimit(index.manifests().size())) {
      return;
    }
    index
        .readUncached(
            index.manifests(),
            "Reading other tables",
            (known, reading) -> {
              reading.decoded().stream()
                  .flatMap(Manifest::liveEntries)
                  .forEach(entry -> note.accept(entry.file().path()));
              return known.path();
            })
        .forEach(note);
    index.damage().forEach(Damage::refuse);
  }

  private boolean isWithinLimit(int moreFiles) {
    filesRead += moreFiles;
    boolean isWithin = isAsked || filesRead <= FILES_UNASKED;
    if (!isWithin) {
      gaps.add(TOO_MANY);
    }
    return isWithin;
  }

  private static boolean isInAny(List<String> folders, String place) {
    return folders.stream()
        .anyMatch(folder -> place.startsWith(folder.endsWith("/") ? folder : folder + "/"));
  }
}
