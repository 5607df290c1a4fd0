package dev.icekeel.table.metadata;

import dev.icekeel.table.value.IcebergValues;
import dev.icekeel.table.value.Value;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * A partition or sort transform.
 *
 * @param text as the metadata spells it
 * @param width the number of buckets or the width of truncation; otherwise 0
 */
public record Transform(String text, Kind kind, int width) {
  private static final Pattern WITH_WIDTH =
      Pattern.compile("(bucket|truncate) ?\\[ ?([1-9]\\d{0,8}) ?]");

  public enum Kind {
    IDENTITY,
    BUCKET,
    TRUNCATE,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    VOID,
    UNKNOWN
  }

  static Transform parse(String text) {
    String name = text.toLowerCase(Locale.ROOT);
    Matcher withWidth = WITH_WIDTH.matcher(name);
    if (withWidth.matches()) {
      return new Transform(
          text,
          withWidth.group(1).equals("bucket") ? Kind.BUCKET : Kind.TRUNCATE,
          Integer.parseInt(withWidth.group(2)));
    }
    Kind kind =
        switch (name) {
          case "identity" -> Kind.IDENTITY;
          case "year" -> Kind.YEAR;
          case "month" -> Kind.MONTH;
          case "day" -> Kind.DAY;
          case "hour" -> Kind.HOUR;
          case "void" -> Kind.VOID;
          default -> Kind.UNKNOWN;
        };
    return new Transform(text, kind, 0);
  }

  Optional<Type> resultType(Optional<Type> source) {
    return switch (kind) {
      case IDENTITY, TRUNCATE, VOID -> source;
      case BUCKET, YEAR, MONTH, HOUR -> Optional.of(Types.IntegerType.get());
      case DAY -> Optional.of(Types.DateType.get());
      case UNKNOWN -> Optional.empty();
    };
  }

  /**
   * The partition value of a column's value; empty if the transform is void, unknown or unfit for
   * it.
   */
  public Optional<Value> apply(Type type, Value value) {
    if (kind == Kind.IDENTITY) {
      return Optional.of(value);
    }
    if (kind == Kind.VOID || kind == Kind.UNKNOWN) {
      return Optional.empty();
    }
    org.apache.iceberg.transforms.Transform<?, ?> transform =
        Transforms.fromString(
            width > 0 ? kind.name().toLowerCase(Locale.ROOT) + "[" + width + "]" : text);
    return transform.canTransform(type)
        ? IcebergValues.transform(transform, type, value)
        : Optional.empty();
  }

  /** A partition value as people read it: "2026-04" for month 675. */
  public String describe(Value value) {
    if (value instanceof Value.Integral(long count) && count == (int) count) {
      if (kind == Kind.YEAR) {
        return Long.toString(1970 + count);
      }
      if (kind == Kind.MONTH) {
        return YearMonth.of(1970, 1).plusMonths(count).toString();
      }
      if (kind == Kind.HOUR) {
        return LocalDate.EPOCH.atStartOfDay().plusHours(count).toString().replace('T', ' ');
      }
    }
    return value.text();
  }

  /** As SQL engines write it: {@code month(placed)}, {@code bucket(16, id)} or the bare column. */
  public String call(String column) {
    if (kind == Kind.IDENTITY) {
      return column;
    }
    return width > 0
        ? kind.name().toLowerCase(Locale.ROOT) + "(" + width + ", " + column + ")"
        : text + "(" + column + ")";
  }
}
