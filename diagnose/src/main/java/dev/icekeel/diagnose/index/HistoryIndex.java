package dev.icekeel.diagnose.index;

import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The manifests and files of all snapshots. One thread fills it; then any may read it. */
public final class HistoryIndex {
  private final SnapshotOrder order;
  private final Map<String, KnownManifest> manifests = new LinkedHashMap<>();
  private final Map<FileIdentity, KnownFile> files = new LinkedHashMap<>();
  private final Map<String, List<KnownFile>> vectors = new HashMap<>();
  private final Map<String, String> texts = new ConcurrentHashMap<>();
  private final Map<Partition, Partition> partitions = new ConcurrentHashMap<>();
  private final List<KnownFile> deletes = new ArrayList<>();
  private final List<KnownFile> selectedYetRemoved = new ArrayList<>();
  private final List<KnownFile> selectedData = new ArrayList<>();
  private final List<KnownFile> selectedDeletes = new ArrayList<>();
  private final RoaringBitmap incomplete = new RoaringBitmap();

  public HistoryIndex(SnapshotOrder order) {
    this.order = order;
  }

  public void addList(int snapshot, Reading<ManifestList> list) {
    list.decoded()
        .ifPresent(
            decoded ->
                decoded
                    .manifests()
                    .forEach(
                        claims ->
                            manifests
                                .computeIfAbsent(claims.path(), _ -> new KnownManifest())
                                .listedIn(snapshot, claims)));
    list.damage().ifPresent(_ -> incomplete.add(snapshot));
  }

  /** Ends the lists. A manifest stays for a run of snapshots, which then takes a few bytes. */
  public void finishLists() {
    manifests.values().forEach(manifest -> manifest.snapshots().runOptimize());
  }

  /**
   * An entry in compact form, not yet added; it is often in the partition of the one before. Safe
   * to call from any thread.
   */
  public KnownFile describe(
      KnownManifest manifest, ManifestEntry entry, @Nullable KnownFile previous) {
    ContentFile file = entry.file();
    Partition partition = file.partition();
    return new KnownFile(
        FileIdentity.of(file, this::pooled),
        manifest,
        entry,
        pooled(file.format()),
        previous != null && previous.partition().equals(partition)
            ? previous.partition()
            : partitions.computeIfAbsent(partition, same -> same));
  }

  /** Adds a manifest's live files, showing each that is already known beside its earlier self. */
  public void addFiles(
      KnownManifest manifest, List<KnownFile> live, BiConsumer<KnownFile, KnownFile> onRepeat) {
    IdentityHashMap<RoaringBitmap, RoaringBitmap> unions = new IdentityHashMap<>();
    boolean isSelected = order.hasSelected(manifest.snapshots());
    for (KnownFile later : live) {
      KnownFile earlier = files.putIfAbsent(later.key, later);
      if (earlier != null) {
        boolean isRepeat = !earlier.snapshots.isEmpty();
        if (isRepeat) {
          onRepeat.accept(earlier, later);
        }
        KnownFile kept = isSelected || !order.hasSelected(earlier.snapshots) ? later : earlier;
        kept.snapshots =
            unions.computeIfAbsent(earlier.snapshots, known -> union(known, manifest.snapshots()));
        kept.removedIn = earlier.removedIn;
        files.put(kept.key, kept);
      }
    }
  }

  /** Notes an entry that marks a file as deleted by the snapshot at a position. */
  public void addRemoval(KnownFile file, int snapshot) {
    KnownFile known =
        files.computeIfAbsent(
            file.key,
            _ -> {
              file.snapshots = new RoaringBitmap();
              return file;
            });
    known.removedIn = Math.max(known.removedIn, snapshot);
  }

  /** Ends a manifest; it has no tally if it could not be read to its end. */
  public void finish(KnownManifest manifest, Optional<ManifestTotals> tally) {
    tally.ifPresentOrElse(manifest::counted, () -> incomplete.or(manifest.snapshots()));
  }

  /** Ends the filling. */
  public void finish() {
    for (Iterator<KnownFile> all = files.values().iterator(); all.hasNext(); ) {
      KnownFile file = all.next();
      if (file.snapshots.isEmpty()) {
        all.remove();
      } else if (!file.isData()) {
        deletes.add(file);
        file.target()
            .filter(_ -> file.isDeletionVector())
            .ifPresent(
                target -> vectors.computeIfAbsent(target, _ -> new ArrayList<>(1)).add(file));
      }
      if (order.hasSelected(file.snapshots)) {
        (file.isData() ? selectedData : selectedDeletes).add(file);
        file.removedIn().ifPresent(_ -> selectedYetRemoved.add(file));
      }
    }
  }

  /** Oldest first. */
  public List<KnownManifest> manifests() {
    return List.copyOf(manifests.values());
  }

  /** Every file that is live in some snapshot, oldest first. */
  public Collection<KnownFile> files() {
    return Collections.unmodifiableCollection(files.values());
  }

  /** Those of {@link #files} that are not data files. */
  public List<KnownFile> deletes() {
    return Collections.unmodifiableList(deletes);
  }

  /** The selected snapshot's files that some commit marked as deleted. */
  public List<KnownFile> selectedYetRemoved() {
    return Collections.unmodifiableList(selectedYetRemoved);
  }

  /** The data files of the selected snapshot. */
  public List<KnownFile> selectedData() {
    return Collections.unmodifiableList(selectedData);
  }

  public List<KnownFile> selectedDeletes() {
    return Collections.unmodifiableList(selectedDeletes);
  }

  public Stream<KnownFile> selectedFiles() {
    return Stream.concat(selectedData.stream(), selectedDeletes.stream());
  }

  /** The data or delete file with exactly this path. */
  public Optional<KnownFile> find(String path) {
    return Optional.ofNullable(files.get(FileIdentity.ofPath(path)));
  }

  /** The deletion vectors that a data file has had, oldest first. */
  public List<KnownFile> vectorsOf(String dataFile) {
    return vectors.getOrDefault(dataFile, List.of());
  }

  /** Whether every manifest list and manifest was read to its end. */
  public boolean isComplete() {
    return incomplete.isEmpty();
  }

  public boolean isComplete(Snapshot snapshot) {
    return !incomplete.contains(order.positionOf(snapshot));
  }

  /** For each snapshot by position, the sum of a figure over its manifests. */
  public long[] sums(ToLongFunction<ManifestTotals> figure) {
    long[] sums = new long[order.all().size()];
    for (KnownManifest manifest : manifests.values()) {
      long amount = manifest.tally().map(figure::applyAsLong).orElse(0L);
      if (amount != 0) {
        manifest.snapshots().forEach((int snapshot) -> sums[snapshot] += amount);
      }
    }
    return sums;
  }

  private String pooled(String text) {
    return texts.computeIfAbsent(text, same -> same);
  }

  private static RoaringBitmap union(RoaringBitmap one, RoaringBitmap other) {
    RoaringBitmap both = RoaringBitmap.or(one, other);
    both.runOptimize();
    return both;
  }
}
