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
  private Optional<String> doubt = Optional.empty();
  private List<StoredFile> strays = List.of();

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
        why -> checks.skip(CheckStage.OnStrays.class, why),
        () -> {
          strays = listing.strays();
          checks.each(CheckStage.OnClues.class, check -> check.clues(table, strays));
          checks.each(CheckStage.OnStrays.class, check -> check.strays(table, strays));
        });
    doubt = unlisted.or(() -> Orphans.doubt(table, strays));
  }

  FolderListing listing() {
    return listing;
  }

  StorageUse storageUse() {
    Instant now = table.surroundings().now();
    List<StoredObject> orphans =
        doubt.isPresent()
            ? List.of()
            : strays.stream()
                .map(
                    file ->
                        new StoredObject(
                            file.path(),
                            StorageCategory.UNREFERENCED,
                            Orphans.isYoung(file.modified(), now)
                                ? "orphan, or a write in flight"
                                : "orphan",
                            file.length(),
                            Optional.of(file.modified()),
                            new RoaringBitmap()))
                .toList();
    return new StorageUse(
        table.metadata(),
        table.inventory().files(),
        metadata,
        orphans,
        doubt,
        table.inventory().isComplete());
  }

  /**
   * A thread for each file would cost more than a look into the listing, so only the rest get one.
   */
  private void contentFiles() {
    Collection<KnownFile> files = table.inventory().files();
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
        width(),
        "Checking files",
        table.progress(),
        file -> Map.entry(file, listing.find(file.path())),
        found -> report(found.getKey(), OptionalLong.of(found.getKey().size()), found.getValue()));
  }

  private void metadataFiles() {
    List<CheckedFile> avro =
        Stream.<CheckedFile>concat(
                table.lineage().all().stream()
                    .filter(snapshot -> snapshot.manifestList().isPresent())
                    .map(table::listOf),
                table.inventory().manifests().stream())
            .toList();
    Parallel.each(
        avro,
        width(),
        "Measuring metadata",
        table.progress(),
        file -> Map.entry(file, listing.find(file.path())),
        found -> found.getValue().decoded().ifPresent(stored -> count(found.getKey(), stored)));
    Parallel.each(
        KnownStatistics.of(table.metadata()),
        width(),
        "Checking statistics files",
        table.progress(),
        file -> Map.entry(file, listing.find(file.path())),
        found -> {
          report(found.getKey(), found.getKey().recorded().sizeInBytes(), found.getValue());
          found.getValue().decoded().ifPresent(stored -> count(found.getKey(), stored));
        });
    countVersion(listing.claim(table.metadataFile()));
    Parallel.each(
        table.metadata().metadataLog(),
        width(),
        "Measuring metadata",
        table.progress(),
        entry -> listing.find(entry.file()),
        found -> found.decoded().ifPresent(this::countVersion));
  }

  private void report(CheckedFile file, OptionalLong recordedSize, Reading<StoredFile> found) {
    found.decoded().ifPresent(stored -> exists(file, recordedSize.orElse(stored.length()), stored));
    found
        .damage()
        .ifPresent(
            damage ->
                checks.damaged(
                    table,
                    file,
                    damage,
                    damage.kind() == Damage.Kind.MISSING
                        ? CheckStage.OnFooter.class
                        : CheckStage.OnFile.class));
  }

  private void exists(CheckedFile file, long recordedSize, StoredFile stored) {
    checks.each(CheckStage.OnFile.class, check -> check.file(table, file, recordedSize, stored));
    LocalFile.denial(stored)
        .ifPresent(denial -> checks.damaged(table, file, denial, CheckStage.OnFooter.class));
  }

  private void count(CheckedFile file, StoredFile stored) {
    RoaringBitmap snapshots =
        file instanceof KnownStatistics statistics
            ? table
                .metadata()
                .snapshots()
                .byId(statistics.recorded().snapshotId())
                .map(table.lineage()::only)
                .orElse(file.snapshots())
            : file.snapshots();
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
    metadata.add(
        new StoredObject(
            stored.path(),
            StorageCategory.METADATA,
            "metadata file",
            stored.length(),
            Optional.of(stored.modified()),
            new RoaringBitmap()));
  }

  private int width() {
    return 2 * table.storage().parallelism();
  }
}
