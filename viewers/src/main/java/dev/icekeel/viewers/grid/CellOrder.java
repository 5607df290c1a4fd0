package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.Cell;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Orders cells by value, as SQL does, though they are held as text. */
final class CellOrder {
  private static final Pattern YEAR = Pattern.compile("(\\d{4,9})-.*");

  private static final List<Cell.Kind> KINDS = List.of(Cell.Kind.values());

  private CellOrder() {}

  static int compare(Cell a, Cell b) {
    if (rank(a) != rank(b)) {
      return Integer.compare(rank(a), rank(b));
    }
    if (a instanceof Cell.Scalar(Cell.Kind kind, String x)
        && b instanceof Cell.Scalar(_, String y)) {
      return switch (kind) {
        case NUMBER -> numbers(x, y);
        case TEMPORAL ->
            Comparator.comparingLong(CellOrder::year)
                .thenComparing(Comparator.naturalOrder())
                .compare(x, y);
        case BOOLEAN, TEXT, BINARY ->
            Arrays.compare(x.codePoints().toArray(), y.codePoints().toArray());
      };
    }
    return Arrays.compare(parts(a), parts(b), CellOrder::compare);
  }

  /** A variant column mixes kinds, which must not be compared with each other. */
  private static int rank(Cell cell) {
    return switch (cell) {
      case Cell.Scalar scalar -> KINDS.indexOf(scalar.kind());
      case Cell.Struct _, Cell.ListOf _, Cell.MapOf _ -> Integer.MAX_VALUE - 1;
      case Cell.Null _ -> Integer.MAX_VALUE;
    };
  }

  private static int numbers(String a, String b) {
    // Doubles order NaN and the infinities, but cannot tell long ids apart.
    double x = Double.parseDouble(a);
    double y = Double.parseDouble(b);
    return Double.isFinite(x) && Double.isFinite(y)
        ? new BigDecimal(a).compareTo(new BigDecimal(b))
        : Double.compare(x, y);
  }

  private static long year(String time) {
    Matcher year = YEAR.matcher(time);
    if (year.matches()) {
      return Long.parseLong(year.group(1)) * (time.contains("(BC)") ? -1 : 1);
    }
    return switch (time) {
      case "infinity" -> Long.MAX_VALUE;
      case "-infinity" -> Long.MIN_VALUE;
      default -> 0;
    };
  }

  private static Cell[] parts(Cell cell) {
    Stream<Cell> parts =
        switch (cell) {
          case Cell.Null _, Cell.Scalar _ -> Stream.empty();
          case Cell.ListOf list -> list.elements().stream();
          case Cell.Struct struct -> struct.fields().stream().map(Cell.Field::value);
          case Cell.MapOf map ->
              map.entries().stream().flatMap(entry -> Stream.of(entry.key(), entry.value()));
        };
    return parts.toArray(Cell[]::new);
  }
}
