package dev.icekeel.query.file;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Values that depend on which file a row came from. One that all files share becomes a literal; the
 * others go into a small table to be joined.
 *
 * @param <F> what is known of a file
 */
public final class PerFile<F> {
  private final List<F> files;
  private final String alias;
  private final List<Varying> columns = new ArrayList<>();

  private record Varying(Type type, List<Optional<Value>> values) {}

  public PerFile(List<F> files, String alias) {
    this.files = files;
    this.alias = alias;
  }

  /** An expression for a value of each file. */
  public String value(Type type, Function<F, Optional<Value>> valueOf) {
    List<Optional<Value>> values = files.stream().map(valueOf).toList();
    if (values.stream().allMatch(each -> each.equals(values.getFirst()))) {
      return Constants.literal(values.isEmpty() ? Optional.empty() : values.getFirst(), type);
    }
    columns.add(new Varying(type, values));
    return alias + ".p" + (columns.size() - 1);
  }

  public String number(Function<F, Optional<Long>> numberOf) {
    return value(Types.LongType.get(), file -> numberOf.apply(file).map(Value.Integral::new));
  }

  public String text(Function<F, String> textOf) {
    return value(Types.StringType.get(), file -> Optional.of(new Value.Text(textOf.apply(file))));
  }

  /** The join that the expressions need, if any, given each row's index into the list of files. */
  public String join(String index, StatementContext context) throws SQLException {

    if (columns.isEmpty()) {
      return "";
    }
    String table = context.createTable("i BIGINT" + each(i -> "p" + i + " VARCHAR"));
    context.fill(
        table,
        rows -> {
          for (int i = 0; i < files.size(); i++) {
            rows.beginRow().append((long) i);
            for (Varying column : columns) {
              rows.append(
                  column
                      .values()
                      .get(i)
                      .map(value -> Constants.encode(value, column.type()))
                      .orElse(null));
            }
            rows.endRow();
          }
        });
    String decoded = each(i -> Constants.decode("p" + i, columns.get(i).type()) + " AS p" + i);
    return " JOIN (SELECT i"
        + decoded
        + " FROM "
        + table
        + ") "
        + alias
        + " ON "
        + alias
        + ".i = "
        + index;
  }

  private String each(IntFunction<String> column) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> ", " + column.apply(i))
        .collect(Collectors.joining());
  }
}
