package dev.icekeel.diagnose.check;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Orphans;
import dev.icekeel.diagnose.check.inspection.Versions;
import dev.icekeel.diagnose.check.storage.StorageCategory;
import dev.icekeel.diagnose.check.storage.StorageUse;
import dev.icekeel.diagnose.check.storage.StoredObject;
import dev.icekeel.diagnose.index.CheckedFile;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.KnownStatistics;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Parallel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Looks up every file that the table refers to, and sees what else lies in its folder. */
final class FilePass {
  private final CheckContext table;
  private final Checks checks;
  private final FolderListing listing;
  private final List<StoredObject> metadata = new ArrayList<>();
  private Optional<String> orphanDoubt = Optional.empty();
  private List<StoredFile> unreferenced = List.of();

  FilePass(CheckContext table, Checks checks) {
    this.table = table;
    this.checks = checks;
    this.listing = new FolderListing(table);
  }

  void run() {
    Reading<Versions> versions = Reading.of(() -> Versions.read(table));
    versions
        .decoded()
        .ifPresent(
            found ->
                checks.each(CheckStage.OnVersions.class, check -> check.versions(table, found)));
    versions
        .damage()
        .ifPresent(damage -> checks.skip(CheckStage.OnVersions.class, damage.message()));
    contentFiles();
    metadataFiles();
    Optional<String> unlisted = listing.failure().or(versions::damage).map(Damage::message);
    unlisted.ifPresentOrElse(
        why -> checks.skip(CheckStage.OnUnreferenced.class, why),
        () -> {
          unreferenced = listing.unreferenced();
          checks.each(
              CheckStage.OnUnreferencedIfListed.class,
              check -> check.unreferencedIfListed(table, unreferenced));
          checks.each(
              CheckStage.OnUnreferenced.class, check -> check.unreferenced(table, unreferenced));
        });
    orphanDoubt = unlisted.or(() -> Orphans.doubt(table, unreferenced));
  }

  FolderListing listing() {
    return listing;
  }

  StorageUse storageUse() {
    Instant now = table.options().now();
    List<StoredObject> orphans = new ArrayList<>();
    if (orphanDoubt.isEmpty()) {
      for (StoredFile file : unreferenced) {
        String kind =
            Orphans.isYoung(file.modified(), now) ? "orphan, or a write in flight" : "orphan";
        orphans.add(StoredObject.of(file, StorageCategory.UNREFERENCED, kind));
      }
    }
    return new StorageUse(
        table.metadata(),
        table.index().files(),
        metadata,
        orphans,
        orphanDoubt,
        table.index().isComplete());
  }

  /**
   * Looks up the data and delete files: one of each folder in parallel, the rest in the listing,
   * and in parallel again those that it lacks. A look into the listing costs less than a thread.
   */
  private void contentFiles() {
    Collection<KnownFile> files = table.index().files();
    Set<String> folders = new HashSet<>();
    lookUp(files.stream().filter(file -> folders.add(file.folder())).toList());
    folders.clear();
    List<KnownFile> unlisted = new ArrayList<>();
    for (KnownFile file : files) {
      table.progress().checkCancelled();
      if (!folders.add(file.folder())) {
        listing
            .known(file.path())
            .ifPresentOrElse(stored -> exists(file, file.size(), stored), () -> unlisted.add(file));
      }
    }
    lookUp(unlisted);
  }

  private void lookUp(List<KnownFile> files) {
    Parallel.each(
        files,
        threads(),
        "Checking files",
        table.progress(),
        file -> Map.entry(file, listing.find(file.path())),
        found -> report(found.getKey(), OptionalLong.of(found.getKey().size()), found.getValue()));
  }

  private void metadataFiles() {
    List<CheckedFile> avro =
        Stream.<CheckedFile>concat(
                table.snapshotOrder().all().stream()
                    .filter(snapshot -> snapshot.manifestList().isPresent())
                    .map(table::listOf),
                table.index().manifests().stream())
            .toList();
    Parallel.each(
        avro,
        threads(),
        "Measuring metadata",
        table.progress(),
        file -> Map.entry(file, listing.find(file.path())),
        found -> found.getValue().decoded().ifPresent(stored -> count(found.getKey(), stored)));
    Parallel.each(
        KnownStatistics.of(table.metadata()),
        threads(),
        "Checking statistics files",
        table.progress(),
        file -> Map.entry(file, listing.find(file.path())),
        found -> {
          report(found.getKey(), found.getKey().recorded().sizeInBytes(), found.getValue());
          found.getValue().decoded().ifPresent(stored -> count(found.getKey(), stored));
        });
    countVersion(listing.markReferenced(table.metadataFile()));
    Parallel.each(
        table.metadata().metadataLog(),
        threads(),
        "Measuring metadata",
        table.progress(),
        entry -> listing.find(entry.file()),
        found -> found.decoded().ifPresent(this::countVersion));
  }

  private void report(CheckedFile file, OptionalLong recordedSize, Reading<StoredFile> found) {
    found.decoded().ifPresent(stored -> exists(file, recordedSize.orElse(stored.length()), stored));
    if (found.damage().isPresent()) {
      Damage damage = found.damage().get();
      boolean isMissing = damage.kind() == Damage.Kind.MISSING;
      checks.damaged(
          table, file, damage, isMissing ? CheckStage.OnFooter.class : CheckStage.OnFile.class);
    }
  }

  private void exists(CheckedFile file, long recordedSize, StoredFile stored) {
    checks.each(CheckStage.OnFile.class, check -> check.file(table, file, recordedSize, stored));
    LocalFile.denial(stored)
        .ifPresent(denial -> checks.damaged(table, file, denial, CheckStage.OnFooter.class));
  }

  private void count(CheckedFile file, StoredFile stored) {
    RoaringBitmap snapshots = file.snapshots();
    if (file instanceof KnownStatistics statistics) {
      Optional<Snapshot> described =
          table.metadata().snapshots().byId(statistics.recorded().snapshotId());
      snapshots = described.map(table.snapshotOrder()::only).orElse(snapshots);
    }
    metadata.add(
        new StoredObject(
            file.path(),
            StorageCategory.METADATA,
            file.kind(),
            stored.length(),
            Optional.of(stored.modified()),
            snapshots));
  }

  private void countVersion(StoredFile stored) {
    metadata.add(StoredObject.of(stored, StorageCategory.METADATA, "metadata file"));
  }

  private int threads() {
    return 2 * table.storage().parallelism();
  }
}
