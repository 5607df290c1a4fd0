package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.Orphans;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.table.Refusal;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

final class OrphanFile extends Check implements Stage.OnStrays {
  OrphanFile() {
    super(
        "orphan-file",
        Depth.FILES,
        "A file in the table's folder is referred to by no snapshot and no log.");
  }

  @Override
  public void strays(Inspection table, List<StoredFile> strays) {
    Orphans.doubt(table, strays)
        .ifPresent(
            doubt -> {
              throw new Refusal(doubt);
            });
    Instant now = table.surroundings().now();
    for (StoredFile file : strays) {
      boolean isYoung = Orphans.isYoung(file.modified(), now);
      Duration age = Duration.between(file.modified(), now);
      table
          .fault(this, file.path())
          .says(
              "Nothing refers to this file of {}, written {} ago.{}",
              Quantities.size(file.length()),
              age.toDays() > 0
                  ? Quantities.count(age.toDays(), "day")
                  : Quantities.count(Math.max(0, age.toMinutes()), "minute"),
              isYoung ? " It may belong to a write in flight." : "")
          .repair(
              isYoung
                  ? _ -> new Repair("Leave it for three days, and check again.")
                  : Repairs::removeOrphans)
          .advice();
    }
  }
}
