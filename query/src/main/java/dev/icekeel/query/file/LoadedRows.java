package dev.icekeel.query.file;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.rows.TypedRows;
import dev.icekeel.table.work.Progress;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Puts the rows of a file that DuckDB cannot read itself into one of its tables. */
final class LoadedRows {
  private static final int ROWS_BETWEEN_REPORTS = 8192;

  private final DuckDBAppender appender;
  private long position;

  private LoadedRows(DuckDBAppender appender) {
    this.appender = appender;
  }

  static String definitions(List<FileColumn> columns, List<Integer> needed) {
    return "file_index INTEGER, file_row_number BIGINT"
        + needed.stream()
            .map(i -> ", c" + i + " " + type(columns.get(i)))
            .collect(Collectors.joining());
  }

  private static String type(FileColumn column) {
    return switch (column.shape()) {
      case FileColumn.Struct _ -> struct(column.children());
      case FileColumn.ListOf list -> type(list.element()) + "[]";
      case FileColumn.MapOf _ -> struct(column.children()) + "[]";
      case FileColumn.Foreign _ -> "BOOLEAN";
      case FileColumn.Leaf leaf -> type(leaf);
    };
  }

  private static String type(FileColumn.Leaf leaf) {
    return switch (LeafForm.of(leaf, true)) {
      case NATIVE, INT96 ->
          leaf.type().typeId() == Type.TypeID.UNKNOWN ? "BOOLEAN" : Sql.type(leaf.type());
      case COUNT -> "BIGINT";
      case BYTES -> "BLOB";
      case VARIANT_PARTS -> "STRUCT(metadata BLOB, value BLOB)";
    };
  }

  private static String struct(List<FileColumn> fields) {
    List<String> names = Sql.distinct(fields.stream().map(FileColumn::name).toList(), Sql::fold);
    return fields.isEmpty()
        ? "STRUCT"
        : IntStream.range(0, fields.size())
            .mapToObj(i -> Sql.identifier(names.get(i)) + " " + type(fields.get(i)))
            .collect(Collectors.joining(", ", "STRUCT(", ")"));
  }

  /**
   * Appends the file's first rows to a table of its {@link #definitions}, under a number of their
   * own.
   */
  static void load(TypedRows rows, long limit, int number, String table, StatementContext context)
      throws SQLException {
    context.fill(
        table,
        appender -> new LoadedRows(appender).appendAll(rows, limit, number, context.progress()));
  }

  private void appendAll(TypedRows rows, long limit, int number, Progress progress)
      throws SQLException {
    RowFile file = rows.file();
    List<FileColumn> columns = rows.positions().stream().map(rows.columns()::get).toList();
    String step = "Reading " + FileNames.of(file.stored().path());
    rows.forEach(
        limit,
        row -> {
          if (position % ROWS_BETWEEN_REPORTS == 0) {
            progress.checkCancelled();
            progress.report(step, position, file.rows());
          }
          appender.beginRow().append(number).append(position++);
          for (int i = 0; i < columns.size(); i++) {
            append(row.get(i), columns.get(i));
          }
          appender.endRow();
        });
  }

  private void append(@Nullable Object value, FileColumn column) throws SQLException {
    switch (value) {
      case null -> appender.appendNull();
      case Boolean flag -> appender.append(flag);
      case Integer number -> appender.append(number);
      case Long number -> appender.append(number);
      case Float number -> appender.append(number);
      case Double number -> appender.append(number);

      case BigDecimal number -> appender.append(number);
      case String text -> appender.append(text);
      case byte[] bytes -> appender.append(bytes);
      case List<?> items
          when column.shape() instanceof FileColumn.ListOf
              || column.shape() instanceof FileColumn.MapOf ->
          appender.append(items);
      case List<?> fields -> {
        appender.beginStruct();
        for (int i = 0; i < fields.size(); i++) {
          append(fields.get(i), column.children().isEmpty() ? column : column.children().get(i));
        }
        appender.endStruct();
      }
      default -> throw new IllegalArgumentException("No column takes a " + value.getClass());
    }
  }
}
