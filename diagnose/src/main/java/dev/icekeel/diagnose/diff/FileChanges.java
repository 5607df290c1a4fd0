package dev.icekeel.diagnose.diff;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The manifests that two states share or do not, and the files that only one of them has. */
public record FileChanges(
    List<ManifestFile> reusedManifests,
    List<ManifestFile> newManifests,
    List<ManifestFile> droppedManifests,
    List<ManifestEntry> added,
    List<ManifestEntry> removed) {

  /** Reads no manifest that both have. Refuses by name if one of the others is damaged. */
  public static FileChanges of(TableState from, TableState to, Progress progress) {
    List<ManifestFile> before = ManifestWalk.of(from, progress, Damage::refuse).listed();
    List<ManifestFile> after = ManifestWalk.of(to, progress, Damage::refuse).listed();
    return between(from.table(), before, to.table(), after, progress);
  }

  /**
   * What one commit changed. It is compared with its parent, since a writer may drop a manifest
   * without marking its entries. Where the parent has expired or damage prevents that, the result
   * is the entries that the commit itself marked as added or deleted.
   */
  public static FileChanges ofCommit(
      Table table, Snapshot snapshot, Progress progress, Consumer<Damage> onDamage) {
    Optional<Snapshot> parent = table.metadata().snapshots().parentOf(snapshot);
    if (parent.isPresent()) {
      try {
        List<ManifestFile> after =
            ManifestWalk.of(table, snapshot, progress, Damage::refuse).listed();
        List<ManifestFile> before =
            ManifestWalk.of(table, parent.get(), progress, Damage::refuse).listed();
        return between(table, before, table, after, progress);
      } catch (DamagedFileException e) {
        onDamage.accept(e.damage());
      }
    }
    return markedBy(snapshot.id(), ManifestWalk.of(table, snapshot, progress, onDamage));
  }

  private static FileChanges between(
      Table from,
      List<ManifestFile> before,
      Table to,
      List<ManifestFile> after,
      Progress progress) {
    var sharedFiles = new SharedFiles(from, to);
    Function<ManifestFile, Stream<String>> manifestPath = manifest -> Stream.of(manifest.path());
    Function<ManifestEntry, Stream<String>> filePath = entry -> Stream.of(entry.path());
    List<ManifestFile> written =
        sharedFiles.onlyIn(after, before, ManifestFile::path, manifestPath);
    List<ManifestFile> dropped =
        sharedFiles.onlyIn(before, after, ManifestFile::path, manifestPath);
    List<ManifestEntry> old = live(from, dropped, progress);
    List<ManifestEntry> now = live(to, written, progress);
    return new FileChanges(
        Multisets.minus(after, written, ManifestFile::path),
        written,
        dropped,
        sharedFiles.onlyIn(now, old, FileIdentity::of, filePath),
        sharedFiles.onlyIn(old, now, FileIdentity::of, filePath));
  }

  private static FileChanges markedBy(long snapshotId, ManifestWalk all) {
    ManifestWalk written =
        all.where(manifest -> manifest.addedSnapshotId().orElse(snapshotId) == snapshotId);
    List<ManifestEntry> own =
        written
            .entries()
            .filter(entry -> entry.snapshotId().filter(id -> id.value() == snapshotId).isPresent())
            .toList();
    return new FileChanges(
        Multisets.minus(all.listed(), written.listed(), ManifestFile::path),
        written.listed(),
        List.of(),
        own.stream().filter(entry -> entry.status() == ManifestEntry.Status.ADDED).toList(),
        own.stream().filter(entry -> entry.status() == ManifestEntry.Status.DELETED).toList());
  }

  static List<ManifestEntry> live(Table table, List<ManifestFile> manifests, Progress progress) {
    return ManifestWalk.over(table, manifests, progress, Damage::refuse).liveEntries().toList();
  }

  /** As in "data" or "deletion vector". */
  public static String kindOf(ContentFile file) {
    return file.isDeletionVector()
        ? "deletion vector"
        : file.content().name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
