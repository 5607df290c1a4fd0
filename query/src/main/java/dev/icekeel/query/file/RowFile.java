package dev.icekeel.query.file;

import dev.icekeel.table.file.Magic;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A data or delete file whose footer or header has been read.
 *
 * @param rows as the file itself counts them
 * @param footer present for Parquet
 */
public record RowFile(
    StoredFile stored,
    Format format,
    List<FileColumn> columns,
    long rows,
    Optional<ParquetFooter> footer) {
  RowFile(StoredFile stored, Format format, List<FileColumn> columns, long rows) {
    this(stored, format, columns, rows, Optional.empty());
  }

  public enum Format {
    PARQUET,
    ORC,
    AVRO
  }

  /** Opens a file of the format that a manifest names. */
  public static RowFile open(StoredFile file, String format) {
    return switch (format) {
      case "PARQUET" -> of(file, ParquetFooter.read(file).orRefuse());
      case "ORC" -> OrcRows.open(file);
      case "AVRO" -> AvroRows.open(file);
      default ->
          throw Damage.unsupported(
                  file.path(),
                  "is listed as rows in the format " + format + ", not Parquet, ORC or Avro")
              .exception();
    };
  }

  public static RowFile of(StoredFile file, ParquetFooter footer) {
    return new RowFile(
        file,
        Format.PARQUET,
        ParquetColumns.of(footer.schema()),
        footer.rows(),
        Optional.of(footer));
  }

  /** Streams an ORC or Avro file's rows as stored, each struct as a list of its fields. */
  public void forEachRow(Consumer<List<?>> sink, Progress progress) throws SQLException {
    List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
    LoadedRows.Sink watched =
        row -> {
          progress.checkCancelled();
          sink.accept(row);
        };
    try {
      switch (format) {
        case ORC -> OrcRows.read(this, all, watched);
        case AVRO -> AvroRows.read(this, all, watched);
        case PARQUET -> throw new IllegalStateException("DuckDB reads Parquet files itself");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens a file of the format that its first bytes announce. */
  public static RowFile open(StoredFile file) {
    return switch (Magic.atStartOf(file).orElse(null)) {
      case PARQUET, ENCRYPTED_PARQUET -> open(file, "PARQUET");
      case ORC -> OrcRows.open(file);
      case AVRO -> AvroRows.open(file);
      case ENCRYPTED_STREAM -> throw Damage.encrypted(file.path()).exception();
      case null, default ->
          throw Damage.corrupt(file.path(), "is not a Parquet, ORC or Avro file").exception();
    };
  }

  public RowFile with(List<FileColumn> numbered) {
    return new RowFile(stored, format, numbered, rows, footer);
  }

  public boolean holds(int fieldId) {
    return columns.stream().flatMap(FileColumn::tree).anyMatch(column -> column.hasId(fieldId));
  }
}
