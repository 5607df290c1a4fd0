package dev.icekeel.query;

import dev.icekeel.query.parse.TimeTravelClause;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.Row;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;

/** Works out which snapshot a clause chooses. Its value may be any expression, even a subquery. */
record TravelValues(String statement, Function<String, QueryResult> run, Progress progress)
    implements PlannedQuery.SnapshotChooser {
  @Override
  public AsOf choose(TimeTravelClause travel, Table table) {
    String value = travel.value().of(statement);
    if (travel.unit() == TimeTravelClause.Unit.TIMESTAMP) {
      return time(value);
    }
    // An id needs no engine, and a wrong one may not even fit a number.
    Cell.Scalar version =
        value.matches("-?\\d+") ? new Cell.Scalar(Cell.Kind.NUMBER, value) : evaluate(value);
    if (version.kind() == Cell.Kind.NUMBER) {
      try {
        return new AsOf.SnapshotId(Long.parseLong(version.value()));
      } catch (NumberFormatException e) {
        throw new Refusal(
            version.value() + " is not a snapshot id, which is a whole number of 64 bits.", e);
      }
    }
    return AsOf.parse(version.value(), table.metadata());
  }

  private AsOf time(String value) {
    if (value.matches("[\\d.]+")) {
      throw new Refusal(
          "Engines differ on the unit of a number here. Write to_timestamp("
              + value
              + ") for seconds since 1970, or to_timestamp("
              + value
              + " / 1000) for milliseconds.");
    }
    String micros = evaluate("epoch_us(CAST((" + value + ") AS TIMESTAMPTZ))").value();
    return new AsOf.Time(Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS));
  }

  private Cell.Scalar evaluate(String expression) {
    try (QueryResult result = run.apply("SELECT (" + expression + ")")) {
      List<Row> rows = result.next(1, progress);
      if (!rows.isEmpty() && rows.getFirst().get(0) instanceof Cell.Scalar scalar) {
        return scalar;
      }
      throw new Refusal("This must be a snapshot id, a branch, a tag or a time, and not NULL.");
    }
  }
}
