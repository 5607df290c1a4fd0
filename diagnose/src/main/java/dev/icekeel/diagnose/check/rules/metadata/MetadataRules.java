package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.diagnose.check.inspection.Check;
import java.util.List;

/** The checks of this package, in the order in which they run. */
public final class MetadataRules {
  private MetadataRules() {}

  public static List<Check> create() {
    return List.of(
        new UnsupportedVersion(),
        new DuplicateId(),
        new UnknownReference(),
        new RefMismatch(),
        new SnapshotCycle(),
        new StaleIdCounter(),
        new ClockSkew(),
        new HistoryGap(),
        new DroppedColumnInUse(),
        new InvalidNameMapping(),
        new MetadataDialect(),
        new StalePointer(),
        new ForkedMetadata(),
        new SharedLocation());
  }

  /** The check that runs after all others, since it speaks only where they found no cause. */
  public static Check last() {
    return new NonconformingMetadata();
  }
}
