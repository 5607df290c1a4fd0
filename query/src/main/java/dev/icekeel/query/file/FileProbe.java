package dev.icekeel.query.file;

import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.engine.EngineError;
import dev.icekeel.query.relation.Probe;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.rows.TypedRows;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Quotation;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Types;

/**
 * Finds the column of one file on which DuckDB fails.
 *
 * @param from makes a FROM clause that gives the file's rows alone
 * @param values an expression for each of the request's fields
 */
record FileProbe(
    RowFile file,
    ReadRequest request,
    StatementContext context,
    Function<StatementContext, String> from,
    Supplier<List<String>> values)
    implements Probe {
  @Override
  public boolean converts() {
    boolean hasMillis =
        file.footer().stream()
            .flatMap(footer -> footer.columns().stream())
            .anyMatch(
                column ->
                    column.logical() instanceof LogicalType.Timestamp time
                        && time.unit() == LogicalType.Unit.MILLIS);
    return hasMillis
        || new TypedRows(file, request.fields(), request.neededIds())
            .conversions()
            .anyMatch(
                each ->
                    each.from().encoding() != FileColumn.Encoding.PLAIN
                        || !each.from().type().equals(each.to()));
  }

  @Override
  public void attempt(DuckDbConnection connection, Progress progress) {
    List<String> expressions = values.get();
    Optional<String> failure = failure(expressions, connection, progress);
    if (failure.isEmpty()) {
      return;
    }
    if (failure(List.of(), connection, progress).isEmpty()) {
      for (int i = 0; i < expressions.size(); i++) {
        Optional<String> reason = failure(List.of(expressions.get(i)), connection, progress);
        if (reason.isPresent()) {
          throw blame(request.fields().get(i), reason.get(), progress);
        }
      }
    }
    throw undecodable("", failure.get());
  }

  private Optional<String> failure(
      List<String> expressions, DuckDbConnection connection, Progress progress) {
    String hashes =
        expressions.stream()
            .map(value -> ", max(hash(" + value + "))")
            .collect(Collectors.joining());
    // Other files may be tried at the same time, and each must get its own failure.
    StatementContext own = context.aside();
    try {
      connection.texts("SELECT count(*)" + hashes + " FROM " + from.apply(own), progress);
      return Optional.empty();
    } catch (SQLException e) {
      own.throwScanFailure();
      return Optional.of(EngineError.of(e).message().lines().findFirst().orElse("").strip());
    }
  }

  /**
   * Prefers the Java reader's account, which names the innermost column and is what a check says.
   */
  private DamagedFileException blame(Types.NestedField field, String reason, Progress progress) {
    try {
      new TypedRows(file, List.of(field), request.neededIds())
          .forEach(Long.MAX_VALUE, _ -> progress.checkCancelled());
    } catch (DamagedFileException e) {
      if (e.damage().isFault()) {
        return e;
      }
    }
    return undecodable(" in its column " + field.name(), reason);
  }

  private DamagedFileException undecodable(String where, String reason) {
    return Damage.corrupt(
            file.stored().path(),
            "has data that cannot be decoded" + where + ": " + Quotation.of(reason))
        .exception();
  }
}
