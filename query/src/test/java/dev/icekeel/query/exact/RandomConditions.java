package dev.icekeel.query.exact;

import static dev.icekeel.query.exact.SqlValues.compare;
import static dev.icekeel.query.exact.SqlValues.literal;
import static dev.icekeel.sample.RandomValues.pick;

import dev.icekeel.query.exact.Condition.Truth;
import dev.icekeel.sample.Leaf;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.RandomValues;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Makes up predicates over one version of a random table, whose alias in SQL is {@code r}. */
final class RandomConditions {
  private record Operator(String sql, String mirrored, IntPredicate holds) {}

  private static final List<Operator> OPERATORS =
      List.of(
          new Operator("=", "=", order -> order == 0),
              new Operator("<>", "<>", order -> order != 0),
          new Operator("<", ">", order -> order < 0), new Operator("<=", ">=", order -> order <= 0),
          new Operator(">", "<", order -> order > 0),
              new Operator(">=", "<=", order -> order >= 0));

  private final Random random;
  private final RandomTable.Version version;
  private final List<Leaf> columns = new ArrayList<>();

  RandomConditions(RandomTable table, RandomTable.Version version, Random random) {
    this.random = random;
    this.version = version;
    Set<Integer> partitionSources = new HashSet<>();
    table
        .table()
        .iceberg()
        .specs()
        .values()
        .forEach(spec -> spec.fields().forEach(field -> partitionSources.add(field.sourceId())));
    for (Leaf leaf : Leaf.of(version.schema())) {
      if (canBeNamed(leaf)) {
        columns.addAll(Collections.nCopies(partitionSources.contains(leaf.id()) ? 4 : 1, leaf));
      }
    }
  }

  Condition next() {
    return switch (random.nextInt(8)) {
      case 0 -> next().and(simple());
      case 1 -> next().or(simple());
      case 2 -> next().not();
      default -> simple();
    };
  }

  private Condition simple() {
    Leaf column = pick(columns, random);
    String name =
        column.path().stream()
            .map(field -> SqlValues.name(field.name()))
            .collect(Collectors.joining(".", "r.", ""));
    Object one = value(column);
    Object two = value(column);
    Operator operator = pick(OPERATORS, random);
    return switch (random.nextInt(12)) {
      case 0 -> new Condition(name + " IS NULL", row -> Truth.of(column.valueIn(row) == null));
      case 1 -> new Condition(name + " IS NOT NULL", row -> Truth.of(column.valueIn(row) != null));
      case 2 ->
          new Condition(
              name + " IS DISTINCT FROM " + literal(one),
              row ->
                  Truth.of(column.valueIn(row) == null || compare(column.valueIn(row), one) != 0));
      case 3 ->
          unlessNull(
              column,
              name + " IN (" + literal(one) + ", " + literal(two) + ")",
              value -> compare(value, one) == 0 || compare(value, two) == 0);
      case 4 ->
          unlessNull(
              column,
              name + " BETWEEN " + literal(one) + " AND " + literal(two),
              value -> compare(value, one) >= 0 && compare(value, two) <= 0);
      case 5 ->
          unlessNull(
              column,
              literal(one) + " " + operator.mirrored() + " " + name,
              value -> operator.holds().test(compare(value, one)));
      case 6, 7, 8 -> particular(column, name, operator, one);
      default -> comparison(column, name, operator, one);
    };
  }

  /** Functions of the column's type, and literals of a neighbouring type. */
  private Condition particular(Leaf column, String name, Operator operator, Object sample) {
    return switch (sample) {
      case String text -> {
        String prefix =
            text.substring(
                0,
                text.offsetByCodePoints(
                    0, random.nextInt(text.codePointCount(0, text.length()) + 1)));
        String sql =
            prefix.contains("%") || random.nextBoolean()
                ? "starts_with(" + name + ", " + literal(prefix) + ")"
                : name + " LIKE " + literal(prefix + "%");
        Condition starts = unlessNull(column, sql, value -> value.toString().startsWith(prefix));
        yield random.nextBoolean() ? starts : starts.not();
      }
      case Float number when random.nextBoolean() ->
          comparison(column, name, operator, Double.valueOf(number.toString()));
      case Float _, Double _ ->
          unlessNull(
              column, "isnan(" + name + ")", value -> Double.isNaN(((Number) value).doubleValue()));
      case Number number ->
          comparison(
              column,
              name,
              operator,
              new BigDecimal(number.toString())
                  .add(new BigDecimal(random.nextBoolean() ? "0.0005" : "-0.0005")));
      case LocalDate date -> comparison(column, name, operator, date.atTime(random.nextInt(2), 0));
      case LocalDateTime _, OffsetDateTime _ -> {
        LocalDate day = dayOf(sample);
        yield random.nextBoolean()
            ? comparison(column, name, operator, day)
            : unlessNull(
                column,
                name + "::DATE " + operator.sql() + " " + literal(day),
                value -> operator.holds().test(dayOf(value).compareTo(day)));
      }
      default -> comparison(column, name, operator, sample);
    };
  }

  private static LocalDate dayOf(Object timestamp) {
    return LocalDate.ofInstant(SqlValues.instant(timestamp), ZoneOffset.UTC);
  }

  private static Condition comparison(Leaf column, String name, Operator operator, Object other) {
    return unlessNull(
        column,
        name + " " + operator.sql() + " " + literal(other),
        value -> operator.holds().test(compare(value, other)));
  }

  private static Condition unlessNull(Leaf column, String sql, Predicate<Object> test) {
    return new Condition(
        sql,
        row ->
            column.valueIn(row) == null ? Truth.UNKNOWN : Truth.of(test.test(column.valueIn(row))));
  }

  /** Usually a value that is in the table, and so often a bound of some file. */
  private Object value(Leaf column) {
    Object present =
        version.rows().isEmpty() || random.nextInt(4) == 0
            ? null
            : column.valueIn(pick(version.rows(), random));
    return present == null ? RandomValues.next(column.type(), random) : present;
  }

  /** SQL cannot tell apart siblings whose names differ only in case. */
  private boolean canBeNamed(Leaf leaf) {
    Type parent = version.schema().asStruct();
    for (Types.NestedField field : leaf.path()) {
      if (parent.asStructType().fields().stream()
              .filter(other -> other.name().equalsIgnoreCase(field.name()))
              .count()
          > 1) {
        return false;
      }
      parent = field.type();
    }
    return true;
  }
}
