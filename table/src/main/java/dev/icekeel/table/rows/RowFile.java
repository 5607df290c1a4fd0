package dev.icekeel.table.rows;

import dev.icekeel.table.avro.AvroBlocks;
import dev.icekeel.table.avro.AvroContainer;
import dev.icekeel.table.file.Magic;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.TimeCounts;
import dev.icekeel.table.work.Quotation;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A Parquet, ORC or Avro file whose footer or header has been read.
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
  public enum Format {
    PARQUET,
    ORC,
    AVRO
  }

  /** Takes a row, and may fail in its own way. */
  public interface Sink<E extends Exception> {
    void accept(List<?> row) throws E;
  }

  /** Opens a file of the format that a manifest names, or throws its damage. */
  public static RowFile open(StoredFile file, String format) {
    return switch (format) {
      case "PARQUET" -> of(file, ParquetFooter.read(file).orRefuse());
      case "ORC" -> OrcRows.open(file);
      case "AVRO" -> of(file, new AvroBlocks(file).container());
      default ->
          throw Damage.unsupported(
                  file.path(),
                  "is listed as rows in the format " + format + ", not Parquet, ORC or Avro")
              .exception();
    };
  }

  /** Opens a file of the format that its first bytes announce, or throws its damage. */
  public static RowFile open(StoredFile file) {
    return switch (Magic.atStartOf(file).orElse(null)) {
      case PARQUET, ENCRYPTED_PARQUET -> open(file, "PARQUET");
      case ORC -> open(file, "ORC");
      case AVRO -> open(file, "AVRO");
      case ENCRYPTED_STREAM -> throw Damage.encrypted(file.path()).exception();
      case null, default ->
          throw Damage.corrupt(file.path(), "is not a Parquet, ORC or Avro file").exception();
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

  public static RowFile of(StoredFile file, AvroContainer container) {
    long rows = container.blocks().stream().mapToLong(AvroContainer.Block::records).sum();
    return new RowFile(
        file, Format.AVRO, AvroColumns.of(file.path(), container), rows, Optional.empty());
  }

  /** The same file with other field ids on its columns. */
  public RowFile with(List<FileColumn> numbered) {
    return new RowFile(stored, format, numbered, rows, footer);
  }

  public boolean holds(int fieldId) {
    return columns.stream().flatMap(FileColumn::tree).anyMatch(column -> column.hasId(fieldId));
  }

  /** The positions of the top-level columns that pass a test. */
  public List<Integer> positions(Predicate<FileColumn> test) {
    return IntStream.range(0, columns.size())
        .filter(i -> test.test(columns.get(i)))
        .boxed()
        .toList();
  }

  /**
   * Streams the first rows as they are stored, with no deletes applied, or throws the file's
   * damage.
   *
   * <p>A row or a struct is a list of its fields, a map is a list of key-value pairs, and a variant
   * is a list of its stored parts. Dates, times and timestamps are {@code Long} counts in the unit
   * of the leaf's type, but ORC's and INT96 timestamps are {@code BigInteger} nanoseconds. UUIDs,
   * geometries and strings that are not UTF-8 are {@code byte[]}. {@link LeafValues} turns a leaf
   * into a typed value.
   *
   * @param positions the top-level columns to read, in the order that each row is to have them
   */
  public <E extends Exception> void forEach(List<Integer> positions, long limit, Sink<E> sink)
      throws E {
    long count = 0;
    try (RowReader reader = reader(positions)) {
      for (; count < limit; count++) {
        List<?> row = reader.next();
        if (row == null) {
          break;
        }
        sink.accept(row);
      }
    } catch (IOException | RuntimeException | InternalError e) {
      throw explain(e, positions, count + 1);
    } catch (OutOfMemoryError _) {
      throw Damage.unsupported(
              stored.path(), "needs, or claims to need, more memory than Icekeel was given")
          .exception();
    }
    if (count < limit && count != rows) {
      throw Damage.corrupt(stored.path(), "gives " + count + " of its " + rows + " rows")
          .exception();
    }
  }

  private RowReader reader(List<Integer> positions) throws IOException {
    return switch (format) {
      case PARQUET -> new ParquetRows(this, positions);
      case ORC -> new OrcRows(this, positions);
      case AVRO -> new AvroRows(this, positions);
    };
  }

  /** Blames the file, unless a library has merely wrapped a store's failure or a cancellation. */
  private RuntimeException explain(Throwable failure, List<Integer> positions, long rowsTried) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refusal || cause instanceof CancellationException) {
        return (RuntimeException) cause;
      }
    }
    return Damage.corrupt(
            stored.path(),
            "has rows that cannot be decoded"
                + failingColumn(positions, rowsTried)
                    .map(name -> " in its column " + name)
                    .orElse("")
                + ": "
                + Quotation.of(failure))
        .exception();
  }

  /** The first column that fails when read alone. Avro's columns cannot be read apart. */
  private Optional<String> failingColumn(List<Integer> positions, long rowsTried) {
    if (format == Format.AVRO) {
      return Optional.empty();
    }
    return positions.stream()
        .filter(position -> failsAlone(position, rowsTried))
        .findFirst()
        .map(position -> columns.get(position).name());
  }

  private boolean failsAlone(int position, long rowsTried) {
    try (RowReader reader = reader(List.of(position))) {
      long count = 0;
      while (count < rowsTried && reader.next() != null) {
        count++;
      }
      return false;
    } catch (CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException | InternalError _) {
      return true;
    }
  }

  /** Converts a column's stored count of milliseconds, refusing one that overflows. */
  long micros(long millis, String column) {
    return TimeCounts.convert(millis, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS)
        .orElseThrow(
            () ->
                Damage.corrupt(
                        stored.path(),
                        "holds a time beyond the range of Iceberg's timestamps in its column "
                            + column)
                    .exception());
  }
}
