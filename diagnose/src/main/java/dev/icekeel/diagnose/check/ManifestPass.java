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
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Snapshot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Fills the index of history, and runs the rules on each manifest list and manifest that it reads.
 */
final class ManifestPass implements HistoryIndex.Observer {
  private final CheckContext table;
  private final Checks checks;
  private final Features features;

  ManifestPass(CheckContext table, Checks checks, Features features) {
    this.table = table;
    this.checks = checks;
    this.features = features;
  }

  void run() {
    table.index().readAll(this);
    checks.each(CheckStage.OnIndex.class, check -> check.indexed(table, table.index()));
  }

  @Override
  public void list(Snapshot snapshot, Reading<ManifestList> list) {
    KnownList known = table.listOf(snapshot);
    if (list instanceof Reading.Whole<ManifestList>(ManifestList whole)) {
      checks.each(CheckStage.OnList.class, check -> check.list(table, known, whole));
    }
    list.damage()
        .ifPresent(damage -> checks.damaged(table, known, damage, CheckStage.OnList.class));
  }

  @Override
  public void manifest(
      KnownManifest known, Manifest manifest, ManifestTotals totals, List<KnownFile> live) {
    Columns columns = table.columnsIn(known.snapshots());
    List<ManifestEntry> stored = manifest.entries();
    Set<Partition> partitions = new LinkedHashSet<>();
    Partition previous = null;
    for (KnownFile file : live) {
      if (!file.partition().equals(previous)) {
        previous = file.partition();
        partitions.add(previous);
      }
      var entry = new DecodedEntry(file, stored.get(file.entryIndex()), columns);
      checks.each(CheckStage.OnEntry.class, check -> check.entry(table, entry));
    }
    var whole = new ReadManifest(known, manifest, totals, partitions);
    checks.each(CheckStage.OnManifest.class, check -> check.manifest(table, whole));
    features.manifest(known, manifest, live);
  }

  @Override
  public void unreadable(KnownManifest known, Damage damage) {
    checks.damaged(table, known, damage, CheckStage.OnEntry.class);
  }

  @Override
  public void repeat(KnownFile earlier, KnownFile later) {
    checks.each(CheckStage.OnRepeat.class, check -> check.repeat(table, earlier, later));
  }
}
