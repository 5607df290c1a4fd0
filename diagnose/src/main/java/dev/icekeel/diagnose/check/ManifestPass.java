package dev.icekeel.diagnose.check;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Columns;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.ReadManifest;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.KnownList;
import dev.icekeel.diagnose.index.KnownManifest;
import dev.icekeel.diagnose.index.ManifestTotals;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Parallel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads every manifest list, then each manifest once, and fills the inventory. */
final class ManifestPass {
  private final CheckContext table;
  private final Checks checks;
  private final Features features;
  private final HistoryIndex inventory;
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
    this.order = table.snapshotOrder();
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
    read(table, inventory.manifests(), "Checking manifests", this::readManifest)
        .forEachOrdered(this::add);
    inventory.finish();
    checks.each(CheckStage.OnInventory.class, check -> check.inventory(table, inventory));
  }

  /**
   * Reads manifests of the inventory from the store, and works on each in the thread that read it.
   */
  static <R> Stream<R> read(
      CheckContext table,
      List<KnownManifest> manifests,
      String step,
      BiFunction<KnownManifest, Reading<Manifest>, R> work) {
    Map<String, KnownManifest> byPath = new HashMap<>();
    manifests.forEach(known -> byPath.put(known.path(), known));
    List<ManifestFile> listed =
        manifests.stream().map(known -> known.claims(table.snapshotOrder())).toList();
    // The work is given the damage with its manifest, and the rules judge it.
    return ManifestWalk.over(table.state().table(), listed, table.progress(), _ -> {})
        .mapUncached(
            step,
            manifest ->
                work.apply(
                    Objects.requireNonNull(byPath.get(manifest.listed().path())),
                    trusted(manifest.reading())));
  }

  private Listed readList(Snapshot snapshot) {
    KnownList known = table.listOf(snapshot);
    Reading<ManifestList> list = table.state().table().manifestListOnce(snapshot);
    if (list instanceof Reading.Whole<ManifestList>(ManifestList whole)) {
      checks.each(CheckStage.OnList.class, check -> check.list(table, known, whole));
    }
    list.damage()
        .ifPresent(damage -> checks.damaged(table, known, damage, CheckStage.OnList.class));
    return new Listed(snapshot, trusted(list));
  }

  private Decoded readManifest(KnownManifest known, Reading<Manifest> reading) {
    if (!(reading instanceof Reading.Whole<Manifest>(Manifest manifest))) {
      checks.damaged(table, known, reading.damage().orElseThrow(), CheckStage.OnEntry.class);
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

  /**
   * Drops what decoded before damaged bytes: it may be garbage, and would put the blame on innocent
   * files. An entry whose meaning is not defined decoded well, and is left to the rules.
   */
  private static <T> Reading<T> trusted(Reading<T> reading) {
    if (reading instanceof Reading.Partial<T>(T value, Damage cause)) {
      return cause.kind() == Damage.Kind.UNDEFINED
          ? new Reading.Whole<>(value)
          : new Reading.Unreadable<>(cause);
    }
    return reading;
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
