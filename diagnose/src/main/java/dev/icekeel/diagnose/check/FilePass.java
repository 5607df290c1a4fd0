package dev.icekeel.diagnose.check;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.NeededSnapshots;
import dev.icekeel.diagnose.check.inspection.Orphans;
import dev.icekeel.diagnose.check.inspection.Versions;
import dev.icekeel.diagnose.check.storage.StorageCategory;
import dev.icekeel.diagnose.check.storage.StorageUse;
import dev.icekeel.diagnose.check.storage.StoredObject;
import dev.icekeel.diagnose.check.storage.Unreferenced;
import dev.icekeel.diagnose.index.CheckedFile;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.KnownStatistics;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Parallel;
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
  private List<StoredFile> unreferencedFiles = List.of();

  FilePass(CheckContext table, Checks checks) {
    this.table = table;
    this.checks = checks;
    this.listing = new FolderListing(table);
  }

  /** Runs the rules on files, and returns the files that the table does not refer to. */
  Unreferenced run() {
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
    Unreferenced unreferenced = unreferenced(versions.damage());
    checks.each(CheckStage.OnOrphans.class, check -> check.orphans(table, unreferenced));
    return unreferenced;
  }

  private Unreferenced unreferenced(Optional<Damage> ofVersions) {
    Optional<String> unlisted = listing.failure().or(() -> ofVersions).map(Damage::message);
    unlisted.ifPresent(why -> checks.skip(CheckStage.OnUnreferenced.class, why));
    if (listing.failure().isPresent()) {
      return new Unreferenced(Unreferenced.Status.UNLISTED, List.of(), unlisted.orElseThrow());
    }
    FolderListing.Leftovers leftovers = listing.leftovers();
    List<StoredFile> files = leftovers.unreferenced();
    unreferencedFiles = files;
    if (unlisted.isPresent()) {
      return Orphans.inDoubt(files, unlisted.get());
    }
    checks.each(
        CheckStage.OnUnreferencedIfListed.class, check -> check.unreferencedIfListed(table, files));
    checks.each(CheckStage.OnUnreferenced.class, check -> check.unreferenced(table, files));
    return Orphans.judge(table, files, leftovers.isAnyRespelled());
  }

  /** After {@link #run}, the files that it returned, to be opened. */
  List<StoredFile> unreferencedFiles() {
    return unreferencedFiles;
  }

  FolderListing listing() {
    return listing;
  }

  StorageUse storageUse(Unreferenced unreferenced, Optional<NeededSnapshots> needed) {
    return new StorageUse(
        table.metadata(),
        table.index().files(),
        metadata,
        unreferenced,
        needed
            .filter(_ -> table.options().previewsExpiry())
            .map(known -> new StorageUse.Spared(known.forData(), known.doubt())),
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
