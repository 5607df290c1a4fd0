package dev.icekeel.table;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ListedManifest;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Parallel;
import dev.icekeel.table.work.Progress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The one way to read the manifests of a snapshot. It streams them in order, a few at a time, and
 * hands every piece of damage that it meets to its handler: a manifest list or manifest that does
 * not decode, a manifest of an unknown kind, or an entry that has no defined meaning. So a caller
 * cannot have the files without also being told what is missing from them.
 *
 * <p>The handler is called on the thread that consumes the walk. {@code Damage::refuse} ends the
 * walk at the first damage.
 */
public final class ManifestWalk {
  private final Table table;
  private final List<ManifestFile> listed;
  private final Progress progress;
  private final Consumer<Damage> onDamage;

  private ManifestWalk(
      Table table, List<ManifestFile> listed, Progress progress, Consumer<Damage> onDamage) {
    this.table = table;
    this.listed = listed;
    this.progress = progress;
    this.onDamage = onDamage;
  }

  /** Reads the manifest list of the selected snapshot, and no manifest yet. */
  public static ManifestWalk of(TableState state, Progress progress, Consumer<Damage> onDamage) {
    return of(state.table(), state.manifestList(), progress, onDamage);
  }

  /** Reads the manifest list of any snapshot, and no manifest yet. */
  public static ManifestWalk of(
      Table table, Snapshot snapshot, Progress progress, Consumer<Damage> onDamage) {
    return of(table, table.manifestList(snapshot), progress, onDamage);
  }

  /**
   * Reads the manifest lists of all snapshots, to walk each of their manifests once. It does not
   * tell which snapshots hold a file.
   */
  public static ManifestWalk ofAllSnapshots(
      Table table, Progress progress, Consumer<Damage> onDamage) {
    Map<String, ManifestFile> manifests = new LinkedHashMap<>();
    for (Snapshot snapshot : table.metadata().snapshots().listed()) {
      for (ManifestFile manifest :
          of(table, table.manifestList(snapshot, false), progress, onDamage).listed()) {
        manifests.putIfAbsent(manifest.path(), manifest);
      }
    }
    return over(table, List.copyOf(manifests.values()), progress, onDamage);
  }

  /** Walks manifests that were taken from other walks, as when several snapshots share them. */
  public static ManifestWalk over(
      Table table, List<ManifestFile> manifests, Progress progress, Consumer<Damage> onDamage) {
    return new ManifestWalk(table, manifests, progress, onDamage);
  }

  private static ManifestWalk of(
      Table table, Reading<ManifestList> list, Progress progress, Consumer<Damage> onDamage) {
    progress.checkCancelled();
    list.damage().ifPresent(onDamage);
    List<ManifestFile> manifests = list.decoded().map(ManifestList::manifests).orElse(List.of());
    // These are reported here, since a caller that asks for one kind would never meet them.
    manifests.forEach(manifest -> manifest.damage().ifPresent(onDamage));
    return over(table, manifests, progress, onDamage);
  }

  /**
   * Reads the manifest lists of many snapshots, a few at a time and in order, and works on each in
   * the thread that read it. The work is given each list with its damage.
   *
   * @param cached false to read each list from the store and leave the cache alone, as a check does
   */
  public static <R> Stream<R> mapLists(
      Table table,
      List<Snapshot> snapshots,
      boolean cached,
      String step,
      Progress progress,
      BiFunction<Snapshot, Reading<ManifestList>, R> work) {
    int width = 2 * table.storage().parallelism();
    return Parallel.map(
        snapshots.stream(),
        snapshots.size(),
        width,
        step,
        progress,
        snapshot ->
            work.apply(
                snapshot,
                cached ? table.manifestList(snapshot) : table.uncachedManifestList(snapshot)));
  }

  /** The manifests that the walk would read, as the manifest list describes them. */
  public List<ManifestFile> listed() {
    return listed;
  }

  /** Skips the manifests that fail the test, without reading them. */
  public ManifestWalk where(Predicate<ManifestFile> wanted) {
    return over(table, listed.stream().filter(wanted).toList(), progress, onDamage);
  }

  /** Skips the manifests of the other kinds. */
  public ManifestWalk only(ManifestFile.Content content) {
    return where(manifest -> manifest.content() == content);
  }

  /** Each manifest with the outcome of reading it, for callers that treat them one by one. */
  public Stream<ListedManifest> manifests() {
    boolean keep = table.hasRoomFor(listed);
    return read(
        "Reading manifests", manifest -> table.manifest(manifest, keep), manifest -> manifest);
  }

  /**
   * Reads each manifest from the store, whatever is cached, and works on it in the thread that read
   * it. A check does so: it must see the store as it is, and would only empty the cache.
   */
  public <R> Stream<R> mapUncached(String step, Function<ListedManifest, R> work) {
    return read(step, table::uncachedManifest, work);
  }

  /** Every entry that decoded, those marked as deleted too. */
  public Stream<ManifestEntry> entries() {
    return manifests().flatMap(manifest -> manifest.entries().stream());
  }

  /** The files that a scan reads. */
  public Stream<ManifestEntry> liveEntries() {
    return manifests().flatMap(ListedManifest::liveEntries);
  }

  private <R> Stream<R> read(
      String step,
      Function<ManifestFile, Reading<Manifest>> reader,
      Function<ListedManifest, R> work) {
    record Outcome<R>(List<Damage> damage, R result) {}
    Function<ManifestFile, Outcome<R>> readOne =
        listedFile -> {
          var manifest = new ListedManifest(listedFile, reader.apply(listedFile));
          return new Outcome<>(manifest.damage(), work.apply(manifest));
        };
    int width = 2 * table.storage().parallelism();
    return Parallel.map(listed.stream(), listed.size(), width, step, progress, readOne)
        .map(
            outcome -> {
              outcome.damage().forEach(onDamage);
              return outcome.result();
            });
  }
}
