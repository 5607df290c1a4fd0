package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.index.FileEntries;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.scan.FileScan;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.scan.ScanTask;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs SQL over chosen files. One that cannot be read is left out, and added to the damage. */
record SqlReader(
    QuerySession queries,
    TableState state,
    QueryOptions options,
    HistoryIndex index,
    Set<Damage> damage,
    Progress progress) {
  record Rows(List<ResultColumn> columns, List<Row> rows, List<String> skippedMatches) {}

  static FileScan everyRowOf(TableState state, Stream<FileEntries> files) {
    return new FileScan(state, tasksOf(files), FileScan.Deletes.IGNORE);
  }

  static List<ScanTask> tasksOf(Stream<FileEntries> files) {
    return files.map(file -> new ScanTask(file.entry(), List.of())).toList();
  }

  Rows read(String sql, Map<String, Relation> relations) {
    var scope = new QueryScope(Optional.empty(), Optional.of(state), relations);
    try (QueryResult result = queries.run(sql, scope, options, progress)) {
      List<Row> rows = new ArrayList<>();
      result.forEachRow(progress, rows::add);
      damage.addAll(result.leftOut());
      return new Rows(result.columns(), rows, result.skippedMatches());
    }
  }

  boolean failedOn(String path) {
    return damage.stream().anyMatch(damage -> damage.file().equals(path));
  }
}
