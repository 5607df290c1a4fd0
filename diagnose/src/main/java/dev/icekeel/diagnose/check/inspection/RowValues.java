package dev.icekeel.diagnose.check.inspection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.query.file.FileColumn;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one file, with no deletes applied, as values of some of its columns. */
final class RowValues {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private RowValues() {}

  /** The array is used again for the next row. */
  static void read(
      Footer footer,
      List<ColumnMatch> wanted,
      NestedNulls nested,
      Progress progress,
      Consumer<@Nullable Value[]> sink) {
    StoredFile file = footer.file().stored();
    try {
      if (footer.parquet().isPresent()) {
        ParquetRows.read(file, footer.parquet().get(), wanted, nested, sink);
      } else {
        @Nullable Value[] values = new Value[wanted.size()];

        footer
            .file()
            .forEachRow(
                row -> {
                  for (int i = 0; i < values.length; i++) {
                    values[i] = pick(row, wanted.get(i));
                  }
                  nested.addRow(row);
                  sink.accept(values);
                },
                progress);
      }
    } catch (CancellationException e) {
      throw e;
    } catch (IOException | SQLException | RuntimeException | InternalError e) {
      // The libraries wrap a store's failure, which says nothing about the file.
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof DamagedFileException damaged) {
          throw damaged;
        }
      }
      throw Damage.corrupt(
              file.path(),
              "has rows that do not decode: "
                  + Refusal.reasonOf(e).replaceAll("\\s*(\\[|Binary\\{).*", ""))
          .exception();
    } catch (OutOfMemoryError e) {
      throw Damage.unsupported(
              file.path(),
              "has, or claims to have, a page too large for the memory that Icekeel was given")
          .exception();
    }
  }

  private static @Nullable Value pick(List<?> row, ColumnMatch match) {
    Object datum = row;
    for (int position : match.positions()) {
      datum = datum instanceof List<?> struct ? struct.get(position) : null;
    }
    Type type = match.column().type();
    long scale =
        match.stored().shape() instanceof FileColumn.Leaf leaf
                && leaf.encoding() == FileColumn.Encoding.MILLIS
            ? 1000
            : 1;
    return switch (datum) {
      case null -> null;
      case Boolean flag -> new Value.Bool(flag);
      case Float number -> new Value.Float32(number);
      case Double number -> new Value.Float64(number);
      case BigDecimal number -> new Value.Decimal(number);
      case BigInteger nanos -> ofNanos(type, nanos);
      case Number number -> ofCount(match, number.longValue() * scale);
      case byte[] bytes -> ofBytes(type, bytes);
      default -> ofBytes(type, datum.toString().getBytes(UTF_8));
    };
  }

  /** An integer, or a count of days, microseconds or nanoseconds. */
  static Value ofCount(ColumnMatch match, long count) {
    Type type = match.column().type();
    return switch (type.typeId()) {
      case DATE -> new Value.Date((int) count);
      case TIME -> new Value.Time(count);
      case DECIMAL ->
          new Value.Decimal(BigDecimal.valueOf(count, ((Types.DecimalType) type).scale()));
      case TIMESTAMP, TIMESTAMP_NANO ->
          match.stored().shape() instanceof FileColumn.Leaf leaf
                  && leaf.type().typeId() == Type.TypeID.DATE
              ? new Value.Timestamp(count * MICROS_PER_DAY, false, false)
              : timestamp(type, count);
      default -> new Value.Integral(count);
    };
  }

  static Value ofNanos(Type type, BigInteger nanos) {
    BigInteger unit = BigInteger.valueOf(type.typeId() == Type.TypeID.TIMESTAMP_NANO ? 1 : 1000);
    return timestamp(type, nanos.subtract(nanos.mod(unit)).divide(unit).longValue());
  }

  /** Bytes that are no value of the type stay bytes, which compare with none of its bounds. */
  static Value ofBytes(Type type, byte[] stored) {
    Bytes bytes = Bytes.of(stored);
    return switch (type.typeId()) {
      case STRING, DECIMAL, UUID ->
          Bound.decode(type, bytes).decoded().orElseGet(() -> new Value.Binary(bytes));
      default -> new Value.Binary(bytes);
    };
  }

  private static Value timestamp(Type type, long ticks) {
    return new Value.Timestamp(
        ticks,
        type.typeId() == Type.TypeID.TIMESTAMP_NANO,
        type.equals(Types.TimestampType.withZone())
            || type.equals(Types.TimestampNanoType.withZone()));
  }
}
