package dev.icekeel.diagnose.check.rules.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.SharedRules;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.diagnose.check.inventory.Subject;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import java.net.URLDecoder;
import java.util.Optional;

final class MissingFile extends Check implements Stage.OnDamage {
  MissingFile() {
    super(SharedRules.MISSING_FILE);
  }

  @Override
  public void damage(Inspection table, Subject file, Damage damage) {
    if (damage.kind() == Damage.Kind.MISSING) {
      Optional<String> decoded = decodedTwin(table, file.path());
      table
          .fault(this, file)
          .says(
              "The {} does not exist. {}{}",
              file.kind(),
              Loss.effect(file),
              decoded.isPresent()
                  ? " A file exists under the percent-decoded path, so a copying tool may have renamed it."
                  : "")
          .repair(
              decoded.isPresent()
                  ? _ ->
                      new Repair(
                          "Copy " + decoded.get() + " to the recorded path, percent signs and all.")
                  : Loss.repair(file))
          .error();
    }
  }

  private static Optional<String> decodedTwin(Inspection table, String path) {
    if (!path.contains("%") || !path.matches("([^%]|%\\p{XDigit}{2})*+")) {
      return Optional.empty();
    }
    String decoded = URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    return Reading.of(() -> table.storage().open(decoded)).decoded().map(_ -> decoded);
  }
}
