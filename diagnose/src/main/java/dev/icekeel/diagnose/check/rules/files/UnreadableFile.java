package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.index.CheckedFile;
import dev.icekeel.table.io.Damage;

final class UnreadableFile extends Check implements CheckStage.OnDamage {
  UnreadableFile() {
    super(Rule.UNREADABLE_FILE);
  }

  @Override
  public void damage(CheckContext table, CheckedFile file, Damage damage) {
    // That a file which was cut short has no footer is an echo.
    if (damage.kind() == Damage.Kind.CORRUPT
        && !table.collector().hasError(Rule.WRONG_FILE_SIZE, file.path())) {
      table
          .finding(this, file)
          .says(
              "The {} {}. {}",
              FileLoss.subject(table, file),
              damage.detail().replaceFirst("\\.$", ""),
              FileLoss.effect(file))
          .repair(FileLoss.repair(file))
          .error();
    }
  }
}
