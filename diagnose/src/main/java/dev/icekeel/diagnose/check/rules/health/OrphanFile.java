package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Orphans;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reports the files in the table's folder that nothing refers to, if that list can be trusted. */
final class OrphanFile extends Check implements CheckStage.OnUnreferenced {
  OrphanFile() {
    super(Rule.ORPHAN_FILE);
  }

  @Override
  public void unreferenced(CheckContext table, List<StoredFile> unreferenced) {
    Optional<String> doubt = Orphans.doubt(table, unreferenced);
    if (doubt.isPresent()) {
      throw new Refusal(doubt.get());
    }
    Instant now = table.options().now();
    for (StoredFile file : unreferenced) {
      boolean isYoung = Orphans.isYoung(file.modified(), now);

      table
          .finding(this, file.path())
          .says(
              "Nothing refers to this file of {}, written {} ago.{}",
              Quantities.size(file.length()),
              Orphans.age(file.modified(), now),
              isYoung ? " It may belong to a write in flight." : "")
          .repair(
              isYoung
                  ? _ -> new Repair("Leave it for three days, and check again.")
                  : Repairs::removeOrphans)
          .advice();
    }
  }
}
