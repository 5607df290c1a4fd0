package dev.icekeel.diagnose.diff;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.scan.DeleteBounds;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.scan.ScanPlan;
import dev.icekeel.table.scan.ScanTask;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The data files that only one of two states has, or to which they apply different deletes. */
record DifferingFiles(List<ScanTask> before, List<ScanTask> after) {
  private record Identity(String path, Partition partition, Set<FileIdentity> deletes) {
    static Identity of(ScanTask task) {
      ContentFile file = task.data().file();
      return new Identity(
          file.path(),
          file.partition(),
          task.deletes().stream().map(FileIdentity::of).collect(Collectors.toSet()));
    }
  }

  static DifferingFiles of(TableState from, TableState to, StatementContext context) {
    List<ScanTask> before = tasks(from, context);
    List<ScanTask> after = tasks(to, context);
    var sameness = new Sameness(from.table(), to.table());
    return new DifferingFiles(
        sameness.onlyIn(before, after, Identity::of, DifferingFiles::paths),
        sameness.onlyIn(after, before, Identity::of, DifferingFiles::paths));
  }

  private static Stream<String> paths(ScanTask task) {
    return Stream.concat(Stream.of(task.data()), task.deletes().stream()).map(ManifestEntry::path);
  }

  /**
   * Plans a scan. It refuses on damage even where a partial result is allowed, since rows that one
   * side lacks would look changed.
   */
  private static List<ScanTask> tasks(TableState state, StatementContext context) {
    ScanPlan plan = DeleteBounds.planner(state, Filter.none(), context).rest();
    if (!plan.damage().isEmpty()) {
      throw plan.damage().getFirst().exception();
    }
    plan.notices().forEach(context::notice);
    return plan.tasks();
  }
}
