package dev.icekeel.table;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table: a metadata file, and the way to the files that it leads to. It remembers
 * which version of each manifest it saw, so a refresh makes a new one. Safe to use from any thread.
 */
public final class Table {
  private final String name;
  private final StoredFile metadataFile;
  private final TableMetadata metadata;
  private final Storage storage;
  private final DecodedCache cache;
  private final Map<String, StoredFile> seen = new ConcurrentHashMap<>();

  private volatile @Nullable List<String> notices;

  /** A manifest list's entry, and the outcome of reading that manifest. */
  public record ListedManifest(ManifestFile listed, Reading<Manifest> reading) {}

  /** Takes a name as in {@code shop.orders} */
  public Table(
      String name,
      StoredFile metadataFile,
      TableMetadata metadata,
      Storage storage,
      DecodedCache cache) {
    this.name = name;
    this.metadataFile = metadataFile;
    this.metadata = metadata;
    this.storage =
        metadata.formatVersion() >= TableMetadata.DRAFT_VERSION
            ? new RelativePathStorage(storage, metadata, metadataFile)
            : storage;
    this.cache = cache;
  }

  public String name() {
    return name;
  }

  public StoredFile metadataFile() {
    return metadataFile;
  }

  public TableMetadata metadata() {
    return metadata;
  }

  /** Found once, since that walks the whole history and each step of the slider asks. */
  List<String> notices() {
    List<String> known = notices;
    if (known == null) {
      known = MetadataNotices.of(metadata);
      notices = known;
    }
    return known;
  }

  public Storage storage() {
    return storage;
  }

  /** The table at a point in its history; a refusal if there is no such point. */
  public TableState at(AsOf asOf) {
    return TimeTravel.resolve(this, asOf);
  }

  /**
   * The current snapshot under the current schema. Never refuses: see {@link
   * TableState#obstacle()}.
   */
  public TableState now() {
    return at(AsOf.NOW);
  }

  public Reading<ManifestList> manifestList(Snapshot snapshot) {
    return manifestList(snapshot, true);
  }

  private Reading<ManifestList> manifestList(Snapshot snapshot, boolean keep) {
    if (snapshot.manifestList().isEmpty()) {
      return inlineManifests(snapshot);
    }
    String path = snapshot.manifestList().get();
    Reading<ManifestList> reading = read(path, file -> cache.manifestList(file, keep));
    if (reading instanceof Reading.Whole<ManifestList>(ManifestList list)
        && list.mayLackBlocks()
        && listsFewerFiles(list, snapshot)) {
      return new Reading.Partial<>(
          list,
          Damage.corrupt(
              path,
              "seems cut off between two Avro blocks: it lists fewer files than the snapshot's summary counts"));
    }
    return reading;
  }

  /** For a sweep of the whole history, which would only empty the cache for everyone else. */
  public Reading<ManifestList> manifestListOnce(Snapshot snapshot) {
    return manifestList(snapshot, false);
  }

  public Reading<Manifest> manifest(ManifestFile listed) {
    return manifest(listed, true);
  }

  private Reading<Manifest> manifest(ManifestFile listed, boolean keep) {
    return Manifest.of(listed, read(listed.path(), file -> cache.manifest(file, keep)), metadata);
  }

  /** Reads manifests several at a time and yields them in order, holding only a few at once. */
  public Stream<ListedManifest> manifests(List<ManifestFile> listed, Progress progress) {
    var done = new AtomicLong();
    boolean keep = cache.hasRoomFor(listed);
    return listed.stream()
        .gather(
            Gatherers.mapConcurrent(
                2 * storage.parallelism(),
                manifest -> {
                  progress.checkCancelled();
                  var read = new ListedManifest(manifest, manifest(manifest, keep));
                  progress.report("Reading manifests", done.incrementAndGet(), listed.size());
                  return read;
                }));
  }

  private <T> Reading<T> read(String path, Function<StoredFile, Reading<T>> decoder) {
    return Reading.attempt(
        () -> {
          StoredFile known = seen.get(path);
          StoredFile file = known == null ? storage.open(path) : known;
          Reading<T> reading = decoder.apply(file);
          if (reading.damage().isEmpty()) {
            seen.put(path, file);
          } else if (seen.remove(path) != null) {
            // It was whole before, so it has changed: look at what is there now.
            return read(path, decoder);
          }
          return reading;
        });
  }

  private Reading<ManifestList> inlineManifests(Snapshot snapshot) {
    if (snapshot.inlineManifests().isEmpty()) {
      return new Reading.Unreadable<>(
          Damage.corrupt(
              metadataFile.path(), "names no manifest list for snapshot " + snapshot.id()));
    }
    List<ManifestFile> manifests =
        snapshot.inlineManifests().get().stream()
            .map(path -> ManifestFile.unlisted(path, OptionalLong.of(snapshot.id())))
            .toList();
    return new Reading.Whole<>(new ManifestList(manifests, Map.of(), List.of(), false));
  }

  private static boolean listsFewerFiles(ManifestList list, Snapshot snapshot) {
    return list.liveFiles(ManifestFile.Content.DATA).orElse(Long.MAX_VALUE)
            < snapshot.counter("total-data-files").orElse(0)
        || list.liveFiles(ManifestFile.Content.DELETES).orElse(Long.MAX_VALUE)
            < snapshot.counter("total-delete-files").orElse(0);
  }
}
