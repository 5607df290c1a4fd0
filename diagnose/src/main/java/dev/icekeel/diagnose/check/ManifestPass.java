package dev.icekeel.diagnose.check;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Columns;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.ReadManifest;
import dev.icekeel.diagnose.check.inventory.Inventory;
import dev.icekeel.diagnose.check.inventory.KnownFile;
import dev.icekeel.diagnose.check.inventory.KnownList;
import dev.icekeel.diagnose.check.inventory.KnownManifest;
import dev.icekeel.diagnose.check.inventory.ManifestTotals;
import dev.icekeel.diagnose.check.inventory.SnapshotOrder;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.manifest.ManifestRecords;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Parallel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads every manifest list, then each manifest once, and fills the inventory. */
final class ManifestPass {
  private final CheckContext table;
  private final Checks checks;
  private final Features features;
  private final Inventory inventory;
  private final SnapshotOrder order;

  private record Listed(Snapshot snapshot, Reading<ManifestList> list) {}

  private record Removal(KnownFile file, int snapshot) {}

  private record Decoded(
      KnownManifest manifest,
      List<KnownFile> live,
      List<Removal> removals,
      Optional<ManifestTotals> totals) {}

  ManifestPass(CheckContext table, Checks checks, Features features) {
    this.table = table;
    this.checks = checks;
    this.features = features;
    this.inventory = table.inventory();
    this.order = table.lineage();
  }

  void run() {
    int width = 2 * table.storage().parallelism();
    Parallel.each(
        order.all(),
        width,
        "Checking manifest lists",
        table.progress(),
        this::readList,
        listed -> inventory.addList(order.positionOf(listed.snapshot()), listed.list()));
    inventory.finishLists();
    Parallel.each(
        inventory.manifests(),
        width,
        "Checking manifests",
        table.progress(),
        this::readManifest,
        this::add);
    inventory.finish();
    checks.each(CheckStage.OnInventory.class, check -> check.inventory(table, inventory));
  }

  /** Past the cache, which one sweep of the whole history would only empty for everyone else. */
  static Reading<Manifest> read(CheckContext table, KnownManifest manifest) {
    ManifestFile claims = manifest.claims(table.lineage());
    return Manifest.of(
        claims,
        Reading.attempt(() -> ManifestRecords.read(table.storage().open(claims.path()))),
        table.metadata());
  }

  private Listed readList(Snapshot snapshot) {
    KnownList known = table.listOf(snapshot);
    Reading<ManifestList> list = table.state().table().manifestListOnce(snapshot);
    if (list instanceof Reading.Whole<ManifestList>(ManifestList whole)) {
      checks.each(CheckStage.OnList.class, check -> check.list(table, known, whole));
    }
    list.damage()
        .ifPresent(damage -> checks.damaged(table, known, judged(damage), CheckStage.OnList.class));
    return new Listed(snapshot, trusted(list));
  }

  private Decoded readManifest(KnownManifest known) {
    Reading<Manifest> reading = trusted(read(table, known));
    if (!(reading instanceof Reading.Whole<Manifest>(Manifest manifest))) {
      checks.damaged(
          table, known, judged(reading.damage().orElseThrow()), CheckStage.OnEntry.class);
      return new Decoded(known, List.of(), List.of(), Optional.empty());
    }
    var totals = new ManifestTotals();
    List<KnownFile> live = new ArrayList<>();
    List<Removal> removals = new ArrayList<>();
    Set<Partition> partitions = new LinkedHashSet<>();
    Columns columns = table.columnsIn(known.snapshots());
    for (ManifestEntry stored : manifest.entries()) {
      KnownFile file = inventory.describe(known, stored, live.isEmpty() ? null : live.getLast());
      totals.add(stored, file);
      if (stored.isLive()) {
        if (live.isEmpty() || !live.getLast().partition().equals(file.partition())) {
          partitions.add(file.partition());
        }
        live.add(file);
        var entry = new DecodedEntry(file, stored, columns);
        checks.each(CheckStage.OnEntry.class, check -> check.entry(table, entry));
      } else if (stored.status() == ManifestEntry.Status.DELETED) {
        removals.add(
            new Removal(
                file, stored.snapshotId().map(id -> order.positionOf(id.value())).orElse(-1)));
      }
    }
    var whole = new ReadManifest(known, manifest, totals, partitions);
    checks.each(CheckStage.OnManifest.class, check -> check.manifest(table, whole));
    features.manifest(known, manifest, live);
    return new Decoded(known, live, removals, Optional.of(totals));
  }

  /** What decoded before the damage may be garbage, and would put the blame on innocent files. */
  private static <T> Reading<T> trusted(Reading<T> reading) {
    return reading.damage().<Reading<T>>map(Reading.Unreadable::new).orElse(reading);
  }

  /** Parquet manifests are beyond Icekeel in version 4, and plain damage in any before it. */
  private Damage judged(Damage damage) {
    return damage.detail().startsWith("is Parquet")
            && table.metadata().formatVersion() < TableMetadata.DRAFT_VERSION
        ? Damage.corrupt(damage.file(), "is Parquet, not Avro")
        : damage;
  }

  private void add(Decoded decoded) {
    decoded.removals().forEach(removal -> inventory.addRemoval(removal.file(), removal.snapshot()));
    inventory.addFiles(
        decoded.manifest(),
        decoded.live(),
        (earlier, later) ->
            checks.each(CheckStage.OnRepeat.class, check -> check.repeat(table, earlier, later)));
    inventory.finish(decoded.manifest(), decoded.totals());
  }
}
