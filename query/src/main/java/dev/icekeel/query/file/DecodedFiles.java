package dev.icekeel.query.file;

import dev.icekeel.query.engine.JavaScan;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowCursor;
import dev.icekeel.table.rows.TypedRows;
import dev.icekeel.table.work.MemoryBudget;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.iceberg.types.Types;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Files that DuckDB cannot read itself, decoded in Java as it asks for their rows. The driver takes
 * only booleans, numbers and text, so all else travels as {@link ColumnText}.
 */
final class DecodedFiles implements JavaScan {
  /** The first rows of a file. */
  record Source(TypedRows rows, long limit) {}

  private final List<FileColumn> columns;
  private final List<Source> files;

  private DecodedFiles(List<FileColumn> columns, List<Source> files) {
    this.columns = columns;
    this.files = files;
  }

  /** A FROM item {@code f} like that of {@link ParquetScan}, over files that have these columns. */
  static String of(List<Source> files, List<FileColumn> columns, StatementContext context) {
    var values = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      values.add(ColumnText.parse("c" + i, columns.get(i)) + " AS c" + i);
    }
    values.add("file_index").add("file_row_number");
    return "(SELECT " + values + " FROM " + context.scan(new DecodedFiles(columns, files)) + ") f";
  }

  @Override
  public void describe(DuckDBTableFunctionBindInfo table) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      try (DuckDBLogicalType type = typeOf(columns.get(i))) {
        table.addResultColumn("c" + i, type);
      }
    }
    table.addResultColumn("file_index", DuckDBColumnType.INTEGER);
    table.addResultColumn("file_row_number", DuckDBColumnType.BIGINT);
    table.setCardinality(
        files.stream().mapToLong(file -> Math.min(file.limit(), file.rows().file().rows())).sum(),
        false);
  }

  private static DuckDBLogicalType typeOf(FileColumn column) throws SQLException {
    if (!(column.shape() instanceof FileColumn.Leaf leaf)) {
      return DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
    }
    return leaf.type() instanceof Types.DecimalType decimal
        ? DuckDBLogicalType.decimal(decimal.precision(), decimal.scale())
        : DuckDBLogicalType.of(DuckDBColumnType.valueOf(ColumnText.typeOf(leaf)));
  }

  @Override
  public int parts() {
    return files.size();
  }

  @Override
  public Part open(int index) {
    return new OpenFile(index, files.get(index));
  }

  private final class OpenFile implements Part {
    private final int index;
    private final String path;
    private final RowCursor cursor;
    private final ColumnText text = new ColumnText();
    private long position;

    OpenFile(int index, Source file) {
      this.index = index;
      this.path = file.rows().file().stored().path();
      this.cursor = file.rows().open(file.limit());
    }

    @Override
    public int fill(DuckDBDataChunkWriter chunk) {
      return Limits.withinMemory(path, () -> write(chunk));
    }

    private int write(DuckDBDataChunkWriter chunk) {
      int width = columns.size();
      var vectors = new DuckDBWritableVector[width + 2];
      Arrays.setAll(vectors, chunk::vector);
      int count = 0;
      for (long bytes = 0; count < chunk.capacity() && bytes < MemoryBudget.BATCH_BYTES; count++) {
        List<?> row = cursor.next();
        if (row == null) {
          break;
        }
        for (int i = 0; i < width; i++) {
          bytes += write(row.get(i), columns.get(i), vectors[i], count);
        }
        vectors[width].setInt(count, index);
        vectors[width + 1].setLong(count, position++);
      }
      return count;
    }

    /** Returns the length of what was written, if that was text. */
    private int write(
        @Nullable Object value, FileColumn column, DuckDBWritableVector vector, int row) {
      switch (value) {
        case null -> vector.setNull(row);
        case Long number -> vector.setLong(row, number);
        case Integer number -> vector.setInt(row, number);
        case Double number -> vector.setDouble(row, number);
        case Float number -> vector.setFloat(row, number);
        case Boolean flag -> vector.setBoolean(row, flag);
        case BigDecimal number -> vector.setBigDecimal(row, number);
        default -> {
          String written = text.of(value, column);
          vector.setString(row, written);
          return written == null ? 0 : written.length();
        }
      }
      return 0;
    }

    @Override
    public void close() {
      cursor.close();
    }
  }
}
