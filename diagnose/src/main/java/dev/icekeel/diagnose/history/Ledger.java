package dev.icekeel.diagnose.history;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.work.Parallel;
import dev.icekeel.table.work.Progress;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which snapshots list which manifests, so that a manifest is read once however many share it.
 * Snapshots are numbered by their place in the table's history.
 */
final class Ledger {
  /** A list that names a manifest twice counts its files twice. */
  private record Key(String path, int occurrence) {}

  private record Shared(ManifestFile manifest, BitSet snapshots) {}

  final Table table;
  final Snapshots snapshots;
  final Set<Damage> damage = new LinkedHashSet<>();

  /** Snapshots that may hold files which were not seen. */
  final BitSet unread = new BitSet();

  /** Those of them in which the unseen files may be deletes. */
  final BitSet unreadDeletes = new BitSet();

  private final Map<Key, Shared> manifests = new LinkedHashMap<>();
  private final int[] parents;
  private final BitSet main = new BitSet();
  private final Progress progress;

  Ledger(Table table, Progress progress) {
    this.table = table;
    this.progress = progress;
    snapshots = table.metadata().snapshots();
    table
        .metadata()
        .currentSnapshot()
        .map(snapshots::ancestry)
        .orElse(List.of())
        .forEach(snapshot -> main.set(snapshots.indexOf(snapshot)));
    parents =
        snapshots.inOrder().stream()
            .mapToInt(
                snapshot ->
                    snapshots
                        .parentOf(snapshot)
                        .map(snapshots::indexOf)
                        .filter(parent -> parent < snapshots.indexOf(snapshot))
                        .orElse(-1))
            .toArray();
    Parallel.each(
        snapshots.inOrder().reversed(),
        2 * table.storage().parallelism(),
        "Reading manifest lists",
        progress,
        snapshot -> Map.entry(snapshots.indexOf(snapshot), table.manifestList(snapshot)),
        read -> add(read.getKey(), read.getValue()));
  }

  private void add(int snapshot, Reading<ManifestList> list) {

    list.damage()
        .ifPresent(
            fault -> {
              damage.add(fault);
              unread.set(snapshot);
              unreadDeletes.set(snapshot);
            });
    Map<String, Integer> seen = new HashMap<>();
    for (ManifestFile manifest : list.decoded().map(ManifestList::manifests).orElse(List.of())) {
      Shared shared =
          manifests.computeIfAbsent(
              new Key(manifest.path(), seen.merge(manifest.path(), 1, Integer::sum)),
              _ -> new Shared(manifest, new BitSet()));
      shared.snapshots().set(snapshot);
      if (manifest.content() == ManifestFile.Content.UNKNOWN) {
        spoil(
            shared,
            Damage.unsupported(
                manifest.path(), "is a kind of manifest that format versions 1 to 3 do not have"));
      }
    }
  }

  /** The chosen files of the chosen manifests of one kind, from all of history. */
  List<TrackedFile> files(
      ManifestFile.Content content,
      Predicate<ManifestFile> worthReading,
      Predicate<ContentFile> wanted) {
    List<Shared> chosen =
        manifests.values().stream()
            .filter(
                shared ->
                    shared.manifest().content() == content && worthReading.test(shared.manifest()))
            .toList();
    Map<FileIdentity, TrackedFile> files = new LinkedHashMap<>();
    Iterator<Shared> inStep = chosen.iterator();
    ManifestWalk.over(table, chosen.stream().map(Shared::manifest).toList(), progress, _ -> {})
        .manifests()
        .forEachOrdered(
            read -> {
              Shared shared = inStep.next();
              read.reading().damage().ifPresent(fault -> spoil(shared, fault));
              for (ManifestEntry entry :
                  read.reading().decoded().map(Manifest::entries).orElse(List.of())) {
                Optional<Damage> unfit = entry.damage();
                if (unfit.isPresent()) {
                  spoil(shared, unfit.get());
                } else if (wanted.test(entry.file())) {
                  files
                      .computeIfAbsent(FileIdentity.of(entry), _ -> new TrackedFile(this))
                      .add(entry, shared.snapshots());
                }
              }
            });
    return List.copyOf(files.values());
  }

  private void spoil(Shared shared, Damage fault) {
    damage.add(fault);
    unread.or(shared.snapshots());
    if (shared.manifest().content() != ManifestFile.Content.DATA) {
      unreadDeletes.or(shared.snapshots());
    }
  }

  int size() {
    return parents.length;
  }

  /**
   * -1 for the first snapshot, and where the parent has expired or, as in a cycle, is not older.
   */
  int parentOf(int snapshot) {
    return parents[snapshot];
  }

  /** Whether it is known what the table held just before a snapshot. */
  boolean isComparable(int snapshot) {
    return parents[snapshot] >= 0 && !unread.get(parents[snapshot]);
  }

  /** Nothing is known of the snapshots before a gap that expiry has left in the main branch. */
  boolean isOffMain(Snapshot snapshot) {
    int at = snapshots.indexOf(snapshot);
    return !main.get(at) && at > main.nextSetBit(0);
  }

  Commit commit(int snapshot) {
    return Commit.of(this, snapshots.inOrder().get(snapshot));
  }

  /** -1 if its snapshot has expired. */
  int indexOf(Commit commit) {
    return commit.snapshot().map(snapshots::indexOf).orElse(-1);
  }

  SnapshotSet setOf(BitSet members) {
    return new SnapshotSet(table.metadata(), members);
  }
}
