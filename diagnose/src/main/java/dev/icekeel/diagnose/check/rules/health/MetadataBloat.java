package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.util.List;

/** Reports a metadata file that is large or holds many snapshots. */
final class MetadataBloat extends Check implements CheckStage.OnMetadata {
  private static final int MANY_SNAPSHOTS = 1000;
  private static final long LARGE_BYTES = 10 << 20;

  MetadataBloat() {
    super(Rule.METADATA_BLOAT);
  }

  @Override
  public void metadata(CheckContext table) {
    List<Snapshot> snapshots = table.snapshotOrder().all();
    if (snapshots.size() > MANY_SNAPSHOTS || table.metadataFile().length() > LARGE_BYTES) {
      table
          .finding(this)
          .says(
              "The metadata file takes {} and holds {} and {}. Every query loads it, and every commit writes it again.",
              Quantities.size(table.metadataFile().length()),
              Quantities.count(snapshots.size(), "snapshot"),
              Quantities.count(table.metadata().schemas().all().size(), "schema"))
          .repair(Repairs::expire)
          .advice();
    }
  }
}
