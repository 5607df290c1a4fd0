package dev.icekeel.viewers.file;

import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Column;
import dev.icekeel.query.result.Row;
import dev.icekeel.table.Progress;
import dev.icekeel.table.file.lone.FileKind;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.grid.GridRow;
import dev.icekeel.viewers.grid.GridRows;
import dev.icekeel.viewers.grid.ResultGrid;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.widget.LoadingPane;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The first rows of a file that has no table, under its own names and types. */
final class LoneRows extends LoadingPane {
  private static final int MOST_ROWS = 1_000;
  private static final int MOST_CELLS = 200_000;

  private record Preview(List<Column> columns, List<Row> rows, boolean complete) {}

  LoneRows(Tasks tasks, StoredFile file) {
    super(tasks);
    load("Reading the rows", task -> read(file, task), preview -> page(tasks, preview));
  }

  static boolean areIn(FileKind kind) {
    return switch (kind) {
      case PARQUET, ORC, AVRO, EQUALITY_DELETES -> true;
      default -> false;
    };
  }

  private static Preview read(StoredFile file, Progress progress) {
    try (var queries = new QuerySession();
        QueryResult result = queries.previewFile(file, progress)) {
      int most = Math.clamp(MOST_CELLS / Math.max(1, result.columns().size()), 50, MOST_ROWS);
      List<Row> rows = result.next(most + 1, progress);
      return new Preview(result.columns(), rows.stream().limit(most).toList(), rows.size() <= most);
    }
  }

  private static Node page(Tasks tasks, Preview preview) {
    var bar =
        new HBox(
            Texts.muted(
                (preview.complete() ? "" : "The first ")
                    + Quantities.count(preview.rows().size(), "row")
                    + " as stored. A table may have deleted some."));
    bar.getStyleClass().add("view-bar");
    ResultGrid grid =
        new ResultGrid(tasks, "Rows of the file")
            .show(
                GridRows.of(preview.columns(), preview.rows().stream().map(GridRow::of).toList()));
    VBox.setVgrow(grid, Priority.ALWAYS);
    return new VBox(bar, grid);
  }
}
