package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.inspection.Check;
import java.util.List;

/** The checks of this package, in the order in which they run. */
public final class HealthRules {
  private HealthRules() {}

  public static List<Check> create(boolean advisesUpkeep) {
    if (!advisesUpkeep) {
      return List.of(new OrphanFile());
    }
    return List.of(
        new SmallFiles(),
        new DeletePileUp(),
        new TooManyManifests(),
        new MetadataBloat(),
        new MissingStatistics(),
        new CannotPrune(),
        new OrphanFile());
  }
}
