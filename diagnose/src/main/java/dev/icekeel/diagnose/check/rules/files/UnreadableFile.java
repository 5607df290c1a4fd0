package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.SharedRules;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.diagnose.check.inventory.Subject;
import dev.icekeel.table.io.Damage;

final class UnreadableFile extends Check implements Stage.OnDamage {
  UnreadableFile() {
    super(SharedRules.UNREADABLE_FILE);
  }

  @Override
  public void damage(Inspection table, Subject file, Damage damage) {
    // That a file which was cut short has no footer is an echo.
    if (damage.kind() == Damage.Kind.CORRUPT
        && !table.faults().hasError(WrongFileSize.NAME, file.path())) {
      table
          .fault(this, file)
          .says(
              "The {} {}. {}",
              file.kind(),
              damage.detail().replaceFirst("\\.$", ""),
              Loss.effect(file))
          .repair(Loss.repair(file))
          .error();
    }
  }
}
