package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.query.ready.Quoting;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.SnapshotRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The branch and the depth at which a repair plan covers what a check found. */
public record PlanScope(String branch, Depth depth) {
  /**
   * The branch is the one that was checked. A tag, an id or a time names none, so then it is the
   * first that has the fault.
   *
   * @param reached the depth of the check; a plan looks for every file in any case
   */
  public static PlanScope of(
      TableState checked, Optional<Recovery> recovery, Optional<Depth> reached) {
    Optional<String> named = Optional.empty();
    if (checked.asOf() instanceof AsOf.Ref(String name)) {
      named =
          Optional.ofNullable(checked.table().metadata().refs().get(name))
              .filter(SnapshotRef::isBranch)
              .map(SnapshotRef::name);
    }
    Optional<String> broken =
        recovery.flatMap(each -> each.rollbacks().stream().findFirst()).map(Rollback::branch);
    return new PlanScope(
        named.or(() -> broken).orElse(SnapshotRef.MAIN),
        reached.filter(each -> each.includes(Depth.FILES)).orElse(Depth.FILES));
  }

  /** The command that prints the plan, for a POSIX shell. */
  public String commandFor(LoadedTable table) {
    List<String> words = new ArrayList<>(List.of("icekeel", "repair"));
    words.addAll(table.arguments());
    if (!branch.equals(SnapshotRef.MAIN)) {
      words.addAll(List.of("--at", branch));
    }
    if (depth != Depth.FILES) {
      words.addAll(List.of("--depth", depth.toString()));
    }
    return Quoting.shellCommand(words);
  }
}
