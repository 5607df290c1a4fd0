package dev.icekeel.catalog.folder;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.Concurrently;
import dev.icekeel.catalog.ListedCatalog;
import dev.icekeel.catalog.Listing;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.CurrentWork;
import dev.icekeel.table.Progress;
import dev.icekeel.table.Refusal;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The tables at any depth below a folder or in a bucket; the folders between are namespaces. */
public final class FolderCatalog extends ListedCatalog {
  private static final int FOLDER_LIMIT = 100_000;

  private final String root;
  private final Store store;
  private final Map<TableName, String> metadataFolders = new ConcurrentHashMap<>();

  public FolderCatalog(String root, Store store) {
    this.root = root;
    this.store = store;
  }

  public String root() {
    return root;
  }

  public Store store() {
    return store;
  }

  private record Visit(Optional<CatalogEntry> entry, List<String> folders) {}

  @Override
  protected Listing list(Progress progress) {
    List<CatalogEntry> entries = new ArrayList<>();
    List<String> level = worthEntering(store.children(root, progress).folders());
    int visited = 0;
    while (!level.isEmpty()) {
      visited += level.size();
      if (visited > FOLDER_LIMIT) {
        throw new Refusal(
            root + " holds more than 100,000 folders. Open one nearer to the tables.");
      }
      List<Visit> visits =
          Concurrently.map(
              level, folder -> visit(folder, progress), "Looking for tables", progress);
      visits.forEach(visit -> visit.entry().ifPresent(entries::add));
      level = visits.stream().flatMap(visit -> visit.folders().stream()).toList();
    }
    return new Listing(entries, List.of());
  }

  private Visit visit(String folder, Progress progress) {
    List<String> folders = readable(folder, progress).folders();
    Optional<CatalogEntry> entry =
        folders.stream()
            .filter(each -> FileNames.of(each).equals("metadata"))
            .findFirst()
            .flatMap(metadata -> entry(folder, metadata, progress));
    return new Visit(
        entry,
        worthEntering(folders).stream()
            .filter(each -> entry.isEmpty() || !FileNames.of(each).matches("data|metadata"))
            .toList());
  }

  private Optional<CatalogEntry> entry(String folder, String metadataFolder, Progress progress) {
    return readable(metadataFolder, progress).files().stream()
        .filter(file -> MetadataVersion.isMetadataFile(file.path()))
        .max(Comparator.comparing(StoredFile::modified))
        .map(
            file ->
                new CatalogEntry(
                    register(folder, metadataFolder),
                    MetadataVersion.read(file).isView()
                        ? CatalogEntry.Kind.VIEW
                        : CatalogEntry.Kind.TABLE));
  }

  /** Hive's {@code shop.db} is the namespace {@code shop}, unless that name is taken. */
  private TableName register(String folder, String metadataFolder) {
    List<String> segments = Locations.segments(folder);
    TableName exact =
        TableName.of(segments.subList(Locations.segments(root).size(), segments.size()));
    TableName plain =
        new TableName(
            exact.namespace().stream().map(each -> each.replaceFirst("(?<=.)\\.db$", "")).toList(),
            exact.name());
    TableName name =
        plain.equals(exact) || holdsMetadata(metadataFolderOf(plain), CurrentWork.CANCELLATION)
            ? exact
            : plain;
    metadataFolders.put(name, metadataFolder);
    return name;
  }

  /** A folder that may not be listed does not hide the tables beside it. */
  private Store.Children readable(String folder, Progress progress) {
    return Locations.isLocal(folder)
        ? Reading.of(() -> store.children(folder, progress)).decoded().orElse(Store.Children.NONE)
        : store.children(folder, progress);
  }

  /** Hidden folders and partitions hold no tables. */
  private static List<String> worthEntering(List<String> folders) {
    return folders.stream().filter(folder -> !FileNames.of(folder).matches("\\..*|.+=.*")).toList();
  }

  @Override
  public Optional<Pointer> locate(TableName name, Progress progress) {
    return Optional.ofNullable(metadataFolders.get(name))
        .or(
            () ->
                Optional.of(metadataFolderOf(name))
                    .filter(folder -> holdsMetadata(folder, progress)))
        .or(
            () ->
                entries(name.namespace(), progress).isEmpty()
                    ? Optional.empty()
                    : Optional.ofNullable(metadataFolders.get(name)))
        .map(folder -> new Pointer(Pointer.Target.METADATA_FOLDER, folder, store));
  }

  private String metadataFolderOf(TableName name) {
    return Locations.child(root, String.join("/", name.parts()) + "/metadata");
  }

  private boolean holdsMetadata(String folder, Progress progress) {
    return readable(folder, progress).files().stream()
        .anyMatch(file -> MetadataVersion.isMetadataFile(file.path()));
  }
}
