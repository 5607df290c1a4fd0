package dev.icekeel.repair.plan;

import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;

/**
 * One way to get a table working, whatever number of faults it has.
 *
 * @param id what {@code --option} takes, as in "rebuild"
 * @param commitsUndone newest first
 * @param assumptions what it takes for granted, and what else it costs
 * @param doubts what the evidence does not settle, such as whether deleted rows come back. An
 *     option with a doubt is never the default.
 * @param faultsLeft the errors that the table still has afterwards
 */
public record RepairOption(
    String id,
    String summary,
    RowLoss loss,
    List<Snapshot> commitsUndone,
    List<String> evidence,
    List<String> assumptions,
    List<String> doubts,
    List<Finding> faultsLeft,
    Remedy remedy) {
  public RepairOption named(String other) {
    return new RepairOption(
        other, summary, loss, commitsUndone, evidence, assumptions, doubts, faultsLeft, remedy);
  }

  public boolean writesFiles() {
    return remedy instanceof Remedy.NewFiles;
  }
}
