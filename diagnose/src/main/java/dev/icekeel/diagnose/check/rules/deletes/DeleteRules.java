package dev.icekeel.diagnose.check.rules.deletes;

import dev.icekeel.diagnose.check.inspection.Check;
import java.util.List;

/** The checks of this package, in the order in which they run. */
public final class DeleteRules {
  private DeleteRules() {}

  public static List<Check> create() {
    return List.of(
        new DuplicateDeletionVector(),
        new InvalidDeletionVector(),
        new IneffectiveDelete(),
        new UndoneDelete(),
        new DanglingDelete());
  }
}
