package dev.icekeel.diagnose.check.storage;

import dev.icekeel.diagnose.check.finding.Message;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** A table's files by the reason for which they are kept. */
public final class StorageUse {
  private final Optional<TableMetadata> metadata;
  private final Supplier<Stream<StoredObject>> objects;
  private final Unreferenced unreferenced;
  private final Optional<Spared> spared;
  private final boolean isComplete;
  private final Map<StorageCategory, Amount> amounts = new EnumMap<>(StorageCategory.class);

  /**
   * The amounts by the snapshots that keep them. Files share few such sets, so a preview of an
   * expiry goes by these and not by file.
   */
  private final IdentityHashMap<RoaringBitmap, Amount> bySnapshots = new IdentityHashMap<>();

  /**
   * The snapshots that no expiry may remove, though no ref keeps them.
   *
   * @param doubt why a table that was not read may need others
   */
  public record Spared(RoaringBitmap snapshots, Optional<String> doubt) {}

  /** An expiry can be previewed only if it is known which snapshots to spare. */
  public StorageUse(
      TableMetadata metadata,
      Collection<KnownFile> files,
      List<StoredObject> metadataFiles,
      Unreferenced unreferenced,
      Optional<Spared> spared,
      boolean isComplete) {
    this(
        Optional.of(metadata),
        objects(
            metadata,
            files,
            Stream.concat(metadataFiles.stream(), unreferenced.files().stream()).toList()),
        unreferenced,
        spared,
        isComplete);
  }

  /** For a folder in which no metadata file is left. */
  public static StorageUse withoutTable(Unreferenced all) {
    return new StorageUse(
        Optional.empty(),
        all.files()::stream,
        all,
        Optional.of(new Spared(new RoaringBitmap(), Optional.empty())),
        true);
  }

  private StorageUse(
      Optional<TableMetadata> metadata,
      Supplier<Stream<StoredObject>> objects,
      Unreferenced unreferenced,
      Optional<Spared> spared,
      boolean isComplete) {
    this.metadata = metadata;
    this.objects = objects;
    this.unreferenced = unreferenced;
    this.spared = spared;
    this.isComplete = isComplete;
    objects
        .get()
        .forEach(
            object -> {
              var amount = new Amount(1, object.bytes());
              amounts.merge(object.category(), amount, Amount::plus);
              if (!object.snapshots().isEmpty()) {
                bySnapshots.merge(object.snapshots(), amount, Amount::plus);
              }
            });
  }

  private static Supplier<Stream<StoredObject>> objects(
      TableMetadata metadata, Collection<KnownFile> files, List<StoredObject> others) {
    Snapshots snapshots = metadata.snapshots();
    RoaringBitmap current =
        RoaringBitmap.bitmapOf(
            metadata.currentSnapshot().stream().mapToInt(snapshots::indexOf).toArray());
    RoaringBitmap heads =
        RoaringBitmap.bitmapOf(
            metadata.refs().values().stream()
                .flatMap(ref -> snapshots.byId(ref.snapshotId()).stream())
                .mapToInt(snapshots::indexOf)
                .toArray());
    Function<RoaringBitmap, StorageCategory> categoryOf =
        users -> {
          if (RoaringBitmap.intersects(users, current)) {
            return StorageCategory.CURRENT;
          }
          return RoaringBitmap.intersects(users, heads)
              ? StorageCategory.PINNED
              : StorageCategory.HISTORY;
        };
    // A Puffin file stays for as long as any of its deletion vectors does.
    Map<String, List<KnownFile>> vectorsByPath =
        files.stream()
            .filter(KnownFile::isDeletionVector)
            .collect(
                Collectors.groupingBy(KnownFile::path, LinkedHashMap::new, Collectors.toList()));
    List<StoredObject> rest = new ArrayList<>();
    for (List<KnownFile> vectors : vectorsByPath.values()) {
      RoaringBitmap users = RoaringBitmap.or(vectors.stream().map(KnownFile::snapshots).iterator());
      rest.add(object(vectors.getFirst(), "deletion vector file", users, categoryOf));
    }
    rest.addAll(others);
    return () ->
        Stream.concat(
            files.stream()
                .filter(file -> !file.isDeletionVector())
                .map(file -> object(file, file.kind(), file.snapshots(), categoryOf)),
            rest.stream());
  }

  private static StoredObject object(
      KnownFile file,
      String kind,
      RoaringBitmap users,
      Function<RoaringBitmap, StorageCategory> categoryOf) {
    return new StoredObject(
        file.path(), categoryOf.apply(users), kind, file.size(), Optional.empty(), users);
  }

  /** Empty for the unreferenced files, where the folder could not be listed. */
  public Optional<Amount> amount(StorageCategory category) {
    return category == StorageCategory.UNREFERENCED
            && unreferenced.status() == Unreferenced.Status.UNLISTED
        ? Optional.empty()
        : Optional.of(amounts.getOrDefault(category, Amount.NONE));
  }

  public Unreferenced unreferenced() {
    return unreferenced;
  }

  /** Why the figures are too low. */
  public Optional<String> caveat() {
    return isComplete
        ? Optional.empty()
        : Optional.of("These figures leave out the files of manifests that could not be read.");
  }

  public Stream<StoredObject> objects() {
    return objects.get();
  }

  public boolean canPreviewExpiry() {
    return spared.isPresent();
  }

  /**
   * What an expiry would remove. It takes the time at which that would run, since refs have ages of
   * their own.
   */
  public Expiry expiry(Instant cutOff, Instant now) {
    RoaringBitmap retained =
        metadata.map(table -> Expiry.retained(table, cutOff, now)).orElseGet(RoaringBitmap::new);
    Spared needed = spared.orElseThrow();
    RoaringBitmap kept = RoaringBitmap.or(retained, needed.snapshots());
    Snapshots snapshots = metadata.map(TableMetadata::snapshots).orElse(Snapshots.NONE);
    return new Expiry(
        cutOff,
        snapshots.inOrder().stream()
            .filter(snapshot -> !kept.contains(snapshots.indexOf(snapshot)))
            .toList(),
        RoaringBitmap.andNot(needed.snapshots(), retained).stream()
            .mapToObj(snapshots.inOrder()::get)
            .toList(),
        bySnapshots.entrySet().stream()
            .filter(group -> !RoaringBitmap.intersects(group.getKey(), kept))
            .map(Map.Entry::getValue)
            .reduce(Amount.NONE, Amount::plus),
        needed.doubt());
  }

  public StorageUse withoutData() {
    return new StorageUse(
        metadata,
        () -> objects().map(StoredObject::withoutData),
        unreferenced.withoutData(),
        spared.map(
            needed -> new Spared(needed.snapshots(), needed.doubt().map(Message::withoutData))),
        isComplete);
  }
}
