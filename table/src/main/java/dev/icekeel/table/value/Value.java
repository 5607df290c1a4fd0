package dev.icekeel.table.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/**
 * A value of a primitive type that is not null. Equality is the specification's for partition
 * values: floating-point numbers compare by bits, with every NaN alike. {@link SqlOrder} has SQL's.
 */
public sealed interface Value {
  /** The value as people read it, exact and the same in every locale. */
  String text();

  record Bool(boolean value) implements Value {
    @Override
    public String text() {
      return Boolean.toString(value);
    }
  }

  /** An int or a long: promotion does not change the value. */
  record Integral(long value) implements Value {
    @Override
    public String text() {
      return Long.toString(value);
    }
  }

  record Float32(float value) implements Value {
    @Override
    public String text() {
      return ValueText.withoutExponent(Float.toString(value), value);
    }
  }

  record Float64(double value) implements Value {
    @Override
    public String text() {
      return ValueText.withoutExponent(Double.toString(value), value);
    }
  }

  record Decimal(BigDecimal value) implements Value {
    @Override
    public String text() {
      return value.toPlainString();
    }
  }

  record Date(int days) implements Value {
    @Override
    public String text() {
      return LocalDate.ofEpochDay(days).toString();
    }
  }

  record Time(long micros) implements Value {
    @Override
    public String text() {
      return ValueText.time(LocalTime.MIDNIGHT.plusNanos(micros * 1000));
    }
  }

  /** Microseconds or nanoseconds since 1970, in UTC or with no zone. */
  record Timestamp(long ticks, boolean nanos, boolean utc) implements Value {
    public Instant instant() {
      return Instant.EPOCH.plus(ticks, nanos ? ChronoUnit.NANOS : ChronoUnit.MICROS);
    }

    @Override
    public String text() {
      LocalDateTime time = LocalDateTime.ofInstant(instant(), ZoneOffset.UTC);
      return time.toLocalDate() + " " + ValueText.time(time.toLocalTime()) + (utc ? " UTC" : "");
    }
  }

  record Text(String value) implements Value {
    @Override
    public String text() {
      return value;
    }
  }

  record Uuid(UUID value) implements Value {
    @Override
    public String text() {
      return value.toString();
    }
  }

  /** A binary or fixed value. */
  record Binary(Bytes value) implements Value {
    @Override
    public String text() {
      return value.hex();
    }
  }

  /** A corner of the box around geometries; z and m are NaN where they are not set. */
  record Point(double x, double y, double z, double m) implements Value {
    @Override
    public String text() {
      return "x="
          + x
          + " y="
          + y
          + (Double.isNaN(z) ? "" : " z=" + z)
          + (Double.isNaN(m) ? "" : " m=" + m);
    }
  }

  /** The bounds of a variant's shredded fields, by JSON path. */
  record Variant(String description) implements Value {
    @Override
    public String text() {
      return description;
    }
  }
}
