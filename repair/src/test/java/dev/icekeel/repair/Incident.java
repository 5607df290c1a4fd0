package dev.icekeel.repair;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.repair.plan.RepairOption;
import dev.icekeel.repair.plan.RepairPlan;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.ExpireSnapshots;

/** A damaged test table, opened for repair. */
final class Incident implements AutoCloseable {
  private final TestTable table;
  private final Source source;
  final RepairPlan plan;

  Incident(TestTable table) {
    this(table, SnapshotRef.MAIN, Depth.FILES);
  }

  Incident(TestTable table, String branch, Depth depth) {
    this.table = table;
    source = Source.open(SourceSpec.of(table.folder().toString()), Progress.NONE);
    plan = Repairer.plan(source.loadSelected(Progress.NONE), branch, depth, Progress.NONE);
  }

  List<String> ids() {
    return plan.options().stream().map(RepairOption::id).toList();
  }

  RepairOption option(String id) {
    return plan.choose(Optional.of(id));
  }

  WrittenRepair write(RepairOption option) {
    return Repairer.write(
        plan, option, table.folder().resolveSibling("repair-" + UUID.randomUUID()), Progress.NONE);
  }

  /**
   * Copies the files into place, which fails if one would be replaced, and points Iceberg Java at
   * them.
   */
  WrittenRepair apply(RepairOption option) throws IOException {
    WrittenRepair repair = write(option);
    for (String file : repair.files()) {
      Files.copy(repair.folder().resolve(file), table.folder().resolve(file));
    }
    table.pointAt(repair.metadataLocation());
    return repair;
  }

  WrittenRepair applyDefault() throws IOException {
    return apply(plan.choose(Optional.empty()));
  }

  /**
   * Expires every snapshot but the heads, as Iceberg Java does by default, and deletes what only
   * they reached.
   */
  static void expireAll(TestTable table) {
    table
        .iceberg()
        .expireSnapshots()
        .expireOlderThan(Long.MAX_VALUE)
        .retainLast(1)
        .cleanupLevel(ExpireSnapshots.CleanupLevel.ALL)
        .commit();
  }

  @Override
  public void close() {
    source.close();
  }
}
