package dev.icekeel.diagnose.diff;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that a commit added and removed, found from the manifests and not from the summary.
 *
 * @param damage why the changes may be incomplete
 */
public record SnapshotChanges(List<Change> changes, List<Damage> damage) {
  /** A file, with the snapshot in whose manifests this entry lies. */
  public record Change(boolean added, ManifestEntry entry, long listedIn) {}

  /** Compares with the parent, since a writer may drop a manifest without marking its entries. */
  public static SnapshotChanges of(Table table, Snapshot snapshot, Progress progress) {
    List<Damage> damage = new ArrayList<>();
    Reading<ManifestList> list = table.manifestList(snapshot);
    list.damage().ifPresent(damage::add);
    List<ManifestFile> now = list.decoded().map(ManifestList::manifests).orElse(List.of());
    Optional<Snapshot> parent = table.metadata().snapshots().parentOf(snapshot);
    if (damage.isEmpty()
        && parent.isPresent()
        && table.manifestList(parent.get())
            instanceof Reading.Whole<ManifestList>(ManifestList before)) {
      List<Damage> unread = new ArrayList<>();
      List<ManifestEntry> gained =
          entries(table, without(now, before.manifests()), unread, progress);
      List<ManifestEntry> lost = entries(table, without(before.manifests(), now), unread, progress);
      if (unread.isEmpty()) {
        return new SnapshotChanges(
            Stream.concat(
                    liveOnlyIn(gained, lost).map(entry -> new Change(true, entry, snapshot.id())),
                    liveOnlyIn(lost, gained)
                        .map(entry -> new Change(false, entry, parent.get().id())))
                .toList(),
            List.of());
      }
    }
    List<ManifestFile> written =
        now.stream()
            .filter(manifest -> manifest.addedSnapshotId().orElse(snapshot.id()) == snapshot.id())
            .toList();
    List<Change> marked =
        entries(table, written, damage, progress).stream()
            .filter(
                entry ->
                    entry.status() == ManifestEntry.Status.ADDED
                        || entry.status() == ManifestEntry.Status.DELETED)
            .filter(
                entry -> entry.snapshotId().filter(id -> id.value() == snapshot.id()).isPresent())
            .map(entry -> new Change(entry.isLive(), entry, snapshot.id()))
            .toList();
    return new SnapshotChanges(marked, List.copyOf(damage));
  }

  private static List<ManifestFile> without(List<ManifestFile> these, List<ManifestFile> those) {
    Set<String> paths = those.stream().map(ManifestFile::path).collect(Collectors.toSet());
    return these.stream().filter(manifest -> !paths.contains(manifest.path())).toList();
  }

  private static Stream<ManifestEntry> liveOnlyIn(
      List<ManifestEntry> these, List<ManifestEntry> those) {
    Map<FileIdentity, Integer> unmatched = new HashMap<>();
    those.stream()
        .filter(ManifestEntry::isLive)
        .forEach(entry -> unmatched.merge(FileIdentity.of(entry), 1, Integer::sum));
    return these.stream()
        .filter(ManifestEntry::isLive)
        .filter(entry -> unmatched.merge(FileIdentity.of(entry), -1, Integer::sum) < 0);
  }

  private static List<ManifestEntry> entries(
      Table table, List<ManifestFile> manifests, List<Damage> damage, Progress progress) {
    List<ManifestEntry> entries = new ArrayList<>();
    ManifestWalk.over(table, manifests, progress, _ -> {})
        .manifests()
        .forEach(
            manifest -> {
              manifest.reading().damage().ifPresent(damage::add);
              manifest.reading().decoded().ifPresent(decoded -> entries.addAll(decoded.entries()));
            });
    return entries;
  }
}
