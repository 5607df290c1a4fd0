package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.table.value.Quantities;
import java.util.concurrent.atomic.LongAdder;

/** Counts the data files of the selected snapshot that have no bounds at all. */
final class MissingStatistics extends Check implements CheckStage.OnEntry, CheckStage.OnIndex {
  private final LongAdder files = new LongAdder();
  private final LongAdder unbounded = new LongAdder();
  private final LongAdder unboundedRows = new LongAdder();

  MissingStatistics() {
    super(Rule.MISSING_STATISTICS);
  }

  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    if (entry.file().isData() && table.snapshotOrder().hasSelected(entry.file().snapshots())) {
      files.increment();
      if (!entry.hasLowerBounds() && entry.file().recordCount() > 0) {
        unbounded.increment();
        unboundedRows.add(entry.file().recordCount());
      }
    }
  }

  @Override
  public void indexed(CheckContext table, HistoryIndex index) {
    if (unbounded.sum() > 0 && files.sum() > 1) {
      table
          .finding(this)
          .affecting(unboundedRows.sum())
          .says(
              "No column has bounds in {} of {}, so only partitions can spare a query from reading them.",
              Quantities.count(unbounded.sum()),
              Quantities.count(files.sum(), "data file"))
          .repair(
              "Set write.metadata.metrics.default to truncate(16), and write Parquet or ORC.",
              Repairs::rewriteData)
          .advice();
    }
  }
}
