package dev.icekeel.table.file.parquet;

import java.util.Locale;

/** How a Parquet field's stored values are meant, whether a new or an old annotation says so. */
public sealed interface LogicalType {
  /** The annotations without parameters. */
  enum Plain implements LogicalType {
    /** No annotation, or one that is newer than Icekeel. */
    NONE,
    STRING,
    ENUM,
    JSON,
    BSON,
    UUID,
    DATE,
    FLOAT16,
    INTERVAL,
    /** Always null. */
    UNKNOWN,
    LIST,
    MAP,
    MAP_KEY_VALUE,
    VARIANT,
    GEOMETRY,
    GEOGRAPHY
  }

  enum Unit {
    MILLIS,
    MICROS,
    NANOS
  }

  record Decimal(int precision, int scale) implements LogicalType {}

  record Int(int bits, boolean signed) implements LogicalType {}

  record Time(Unit unit, boolean utc) implements LogicalType {}

  record Timestamp(Unit unit, boolean utc) implements LogicalType {}

  /** As in "timestamp(micros, utc)"; empty where there is no annotation. */
  default String text() {
    String text =
        switch (this) {
          case Plain plain -> plain == Plain.NONE ? "" : plain.name();
          case Decimal(int precision, int scale) -> "decimal(" + precision + ", " + scale + ")";
          case Int(int bits, boolean signed) -> (signed ? "int" : "uint") + bits;
          case Time(Unit unit, boolean utc) -> "time(" + unit + (utc ? ", utc)" : ")");
          case Timestamp(Unit unit, boolean utc) -> "timestamp(" + unit + (utc ? ", utc)" : ")");
        };
    return text.toLowerCase(Locale.ROOT);
  }
}
