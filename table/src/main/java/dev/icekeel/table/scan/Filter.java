package dev.icekeel.table.scan;

import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What is known of a query's predicate, with SQL's meaning: a null satisfies only IS NULL, NaN is
 * above every number, and -0.0 equals 0. There is no NOT: negate the terms instead.
 */
public sealed interface Filter {
  /** Lets every row through. */
  static Filter none() {
    return new All(List.of());
  }

  record All(List<Filter> parts) implements Filter {}

  record Any(List<Filter> parts) implements Filter {}

  /** A condition that metadata cannot speak to, such as a function of a column. */
  record Opaque(String sql) implements Filter {}

  /**
   * A test of one column, outside lists and maps, against constants of the column's own type.
   *
   * @param values none for the null tests, any number for IN and NOT IN, otherwise one
   */
  record Term(int fieldId, String column, Operator operator, List<Value> values)
      implements Filter {}

  enum Operator {
    /** Also equality. */
    IN("IN"),
    /** Also inequality. */
    NOT_IN("NOT IN"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    STARTS_WITH("STARTS WITH"),
    IS_NULL("IS NULL"),
    NOT_NULL("IS NOT NULL");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }
  }

  /** For people to read, as in {@code total < -900.0}; not for running. */
  default String text() {
    return switch (this) {
      case All all -> all.parts().isEmpty() ? "true" : join(all.parts(), " AND ");
      case Any any -> any.parts().isEmpty() ? "false" : join(any.parts(), " OR ");
      case Opaque opaque -> opaque.sql();
      case Term term -> termText(term);
    };
  }

  private static String join(List<Filter> parts, String word) {
    return parts.stream()
        .map(
            part ->
                parts.size() > 1 && (part instanceof All || part instanceof Any)
                    ? "(" + part.text() + ")"
                    : part.text())
        .collect(Collectors.joining(word));
  }

  private static String termText(Term term) {
    String values = term.values().stream().map(Filter::constant).collect(Collectors.joining(", "));
    boolean single = term.values().size() == 1;
    return term.column()
        + " "
        + switch (term.operator()) {
          case IN -> single ? "= " + values : "IN (" + values + ")";
          case NOT_IN -> single ? "<> " + values : "NOT IN (" + values + ")";
          default -> (term.operator().symbol + " " + values).strip();
        };
  }

  private static String constant(Value value) {
    return switch (value) {
      case Value.Bool _, Value.Integral _, Value.Float32 _, Value.Float64 _, Value.Decimal _ ->
          value.text();
      default -> "'" + value.text() + "'";
    };
  }
}
