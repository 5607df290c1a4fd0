package dev.icekeel.query.file;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows of an ORC or Avro file, which DuckDB cannot read itself, into one of its tables.
 */
final class LoadedRows {
  private static final int ROWS_BETWEEN_REPORTS = 8192;

  /**
   * Takes a row's needed columns. A struct is a list of its fields and a map a list of pairs, and a
   * leaf is whatever the appender takes for its {@link #definitions type}.
   */
  interface Sink {
    void accept(List<?> row) throws SQLException;
  }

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
      case FileColumn.Leaf leaf ->
          switch (leaf.encoding()) {
            case NATIVE, INT96 ->
                leaf.type().typeId() == Type.TypeID.UNKNOWN ? "BOOLEAN" : Sql.type(leaf.type());
            case STORED, MILLIS -> "BIGINT";
            case WIDE_NANOS -> "HUGEINT";
            case VARIANT_PARTS -> "STRUCT(metadata BLOB, value BLOB)";
          };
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

  static void load(
      RowFile file, int number, List<Integer> needed, String table, StatementContext context)
      throws SQLException {
    String step = "Reading " + FileNames.of(file.stored().path());
    context.fill(
        table,
        appender -> {
          var rows = new LoadedRows(appender);
          Sink sink =
              row -> {
                if (rows.position % ROWS_BETWEEN_REPORTS == 0) {
                  context.progress().checkCancelled();
                  context.progress().report(step, rows.position, file.rows());
                }
                appender.beginRow().append(number).append(rows.position++);
                for (int i = 0; i < needed.size(); i++) {
                  rows.append(row.get(i), file.columns().get(needed.get(i)));
                }
                appender.endRow();
              };
          read(file, needed, sink);
          if (rows.position != file.rows()) {
            throw Damage.corrupt(
                    file.stored().path(),
                    "gives " + rows.position + " of its " + file.rows() + " rows")
                .exception();
          }
        });
  }

  private static void read(RowFile file, List<Integer> needed, Sink sink) throws SQLException {
    try {
      if (file.format() == RowFile.Format.ORC) {
        OrcRows.read(file, needed, sink);
      } else {
        AvroRows.read(file, needed, sink);
      }
    } catch (Refusal | CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw Damage.corrupt(
              file.stored().path(), "has rows that cannot be decoded: " + Refusal.reasonOf(e))
          .exception();
    }
  }

  private void append(@Nullable Object value, FileColumn column) throws SQLException {
    switch (value) {
      case null -> appender.appendNull();
      case Boolean flag -> appender.append(flag);
      case Integer number -> appender.append(number);
      case Long number -> appender.append(number);
      case Float number -> appender.append(number);
      case Double number -> appender.append(number);
      case BigInteger number -> appender.append(number);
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
