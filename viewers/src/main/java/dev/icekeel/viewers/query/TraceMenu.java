package dev.icekeel.viewers.query;

import dev.icekeel.query.result.Cell;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.viewers.grid.GridCell;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.widget.CopyMenu;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;

/** The items of a result cell's menu that lead to the history of its row. */
final class TraceMenu {
  private static final int MOST_TERMS = 16;

  private TraceMenu() {}

  static void fill(TableSession session, StartedResult answer, GridCell cell, CopyMenu menu) {
    if (answer.result().scans().stream()
        .noneMatch(scan -> scan.name().equals(session.table().get().name()))) {
      return;
    }
    Schema schema = session.state().get().schema();
    Set<String> traceable =
        Stream.concat(Sql.names(schema.asStruct()).stream(), Stream.of("_row_id", "_file", "_pos"))
            .map(Sql::fold)
            .collect(Collectors.toSet());
    List<GridCell> cells =
        IntStream.range(0, cell.columns().size())
            .mapToObj(column -> new GridCell(cell.columns(), cell.row(), cell.rowIndex(), column))
            .filter(
                each ->
                    traceable.contains(name(each))
                        && (each.value() instanceof Cell.Scalar || each.value().isNull()))
            .toList();
    List<GridCell> identifying = identifying(cells, schema);
    if (!identifying.isEmpty()) {
      menu.action(
          "History of this row",
          () ->
              session.traceRows(
                  identifying.stream()
                      .map(GridCell::predicate)
                      .collect(Collectors.joining(" AND "))));
    }
    if (traceable.contains(name(cell))) {
      menu.action("History of rows with this value", () -> session.traceRows(cell.predicate()));
    }
  }

  /**
   * The cells that identify a row. A row id or identifier fields follow a row through its updates;
   * failing those, its values find it.
   */
  private static List<GridCell> identifying(List<GridCell> cells, Schema schema) {
    Set<String> identifiers =
        schema.identifierFieldNames().stream().map(Sql::fold).collect(Collectors.toSet());
    List<GridCell> key = cells.stream().filter(cell -> identifiers.contains(name(cell))).toList();
    if (!key.isEmpty() && key.size() == identifiers.size()) {
      return key;
    }
    for (GridCell cell : cells) {
      if (name(cell).equals("_row_id") && !cell.value().isNull()) {
        return List.of(cell);
      }
    }
    return cells.stream()
        .filter(cell -> schema.caseInsensitiveFindField(name(cell)) != null)
        .limit(MOST_TERMS)
        .toList();
  }

  private static String name(GridCell cell) {
    return Sql.fold(cell.column().name());
  }
}
