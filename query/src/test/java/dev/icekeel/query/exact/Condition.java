package dev.icekeel.query.exact;

import dev.icekeel.sample.Row;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** A predicate as SQL, with its meaning in three-valued logic. */
record Condition(String sql, Function<Row, Truth> meaning) {
  /** In this order, AND is the smaller of two values and OR the larger. */
  enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    static Truth of(boolean value) {
      return value ? TRUE : FALSE;
    }
  }

  boolean keeps(Row row) {
    return meaning.apply(row) == Truth.TRUE;
  }

  Condition and(Condition other) {
    return new Condition(
        "(" + sql + " AND " + other.sql + ")",
        row -> Collections.min(List.of(meaning.apply(row), other.meaning.apply(row))));
  }

  Condition or(Condition other) {
    return new Condition(
        "(" + sql + " OR " + other.sql + ")",
        row -> Collections.max(List.of(meaning.apply(row), other.meaning.apply(row))));
  }

  Condition not() {
    return new Condition(
        "(NOT (" + sql + "))",
        row ->
            switch (meaning.apply(row)) {
              case FALSE -> Truth.TRUE;
              case UNKNOWN -> Truth.UNKNOWN;
              case TRUE -> Truth.FALSE;
            });
  }
}
