package dev.icekeel.viewers.changes;

import dev.icekeel.diagnose.diff.CountedChanges;
import dev.icekeel.diagnose.diff.LongComparison;
import dev.icekeel.diagnose.diff.RowChanges;
import dev.icekeel.diagnose.diff.Workload;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.grid.GridRow;
import dev.icekeel.viewers.grid.ResultGrid;
import dev.icekeel.viewers.query.StreamedRows;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.BackgroundTask;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.LoadingPane;
import dev.icekeel.viewers.widget.Placeholder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** The rows inserted, deleted and updated, with the changed cells marked. */
final class RowsPane extends LoadingPane {
  /** What is compared without asking: a few seconds' work. */
  private static final Workload UNASKED = new Workload(2_000, 20_000_000, 512L << 20);

  private final Tasks tasks;
  private final QuerySession queries;
  private final RowChanges changes;
  private final ResultGrid grid;
  private @Nullable QueryResult open;

  private sealed interface Outcome {}

  private record Found(QueryResult result, Map<String, Long> counts) implements Outcome {}

  private record NotStarted(String workload) implements Outcome {}

  RowsPane(TableSession session, RowChanges changes) {
    super(session.tasks());
    this.changes = changes;
    tasks = session.tasks();
    queries = session.queries();
    grid = new ResultGrid(tasks, "Changed rows");
    compare(UNASKED);
  }

  void close() {
    drop();
    grid.clear();
    if (open != null) {
      tasks.release(open::close);
    }
  }

  private void compare(Workload limit) {
    preview(
        "Comparing rows",
        (limits, task) -> find(limit, QueryOptions.DEFAULT.downloadingUpTo(limits.bytes()), task),
        outcome ->
            switch (outcome) {
              case Found found -> present(found);
              case NotStarted(String workload) ->
                  Placeholder.empty(
                          Material2OutlinedAL.HOURGLASS_EMPTY,
                          "This is a large comparison",
                          workload)
                      .action("Compare rows", () -> compare(Workload.UNLIMITED));
            });
  }

  private Outcome find(Workload limit, QueryOptions options, BackgroundTask task) {
    var counted = new CountedChanges(changes, limit);
    QueryScope scope = QueryScope.of(changes.to()).with("changed", counted);
    try {
      QueryResult result =
          queries.run("SELECT *, _changed_columns FROM changed", scope, options, task);
      task.onCancel(result::close);
      return new Found(result, counted.counts());
    } catch (LongComparison e) {
      return new NotStarted(e.getMessage());
    }
  }

  private Node present(Found found) {
    open = found.result();
    if (found.counts().isEmpty()) {
      return Placeholder.empty(
          "No rows changed", "Both sides hold the same rows, whichever files they are in.");
    }
    List<String> names = found.result().columns().stream().map(ResultColumn::name).toList();
    var bar =
        new HBox(
            count(found, "insert", "inserted", Tone.SUCCESS),
            count(found, "delete", "deleted", Tone.DANGER),
            count(found, "update_after", "updated", Tone.WARNING));
    bar.getStyleClass().add("view-bar");
    VBox.setVgrow(grid, Priority.ALWAYS);
    return new VBox(bar, grid.show(new StreamedRows(found.result(), row -> marked(row, names))));
  }

  private static Chip count(Found found, String change, String verb, Tone tone) {
    long rows = found.counts().getOrDefault(change, 0L);
    return new Chip(Quantities.count(rows) + " " + verb, rows == 0 ? Tone.NEUTRAL : tone);
  }

  private static GridRow marked(Row row, List<String> names) {
    Set<Integer> changed =
        row.cells().getLast() instanceof Cell.ListOf(List<Cell> columns)
            ? columns.stream()
                .map(column -> names.indexOf(column.text()))
                .collect(Collectors.toSet())
            : Set.of();
    return GridRow.of(row)
        .withChanged(changed)
        .withTone(
            switch (row.get(0).text()) {
              case "insert" -> Tone.SUCCESS;
              case "delete" -> Tone.DANGER;
              default -> Tone.NEUTRAL;
            });
  }
}
