package dev.icekeel.query.metadata;

import dev.icekeel.query.relation.Demand;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.Workspace;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.Refusal;
import dev.icekeel.table.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.duckdb.DuckDBAppender;

/**
 * A relation whose rows are made in Java. Only the leaves that a query needs are handed to DuckDB,
 * as one flat table, and the structs are put together again in SQL.
 */
final class Listing<R> implements Relation {
  private final List<Field<R>> fields;
  private final Function<Workspace, Stream<R>> rows;
  private final Types.StructType columns;

  Listing(List<Field<R>> fields, Function<Workspace, Stream<R>> rows) {
    this.fields = fields;
    this.rows = rows;
    this.columns =
        TypeUtil.assignFreshIds(structOf(fields), new AtomicInteger()::incrementAndGet)
            .asStructType();
  }

  @Override
  public Types.StructType columns() {
    return columns;
  }

  @Override
  public String select(Demand demand, Workspace workspace) throws SQLException {
    List<Field<R>> leaves = new ArrayList<>();
    var definitions = new StringJoiner(", ").setEmptyValue("present BOOLEAN");
    List<String> expressions = expressions(fields, columns, demand, leaves, definitions);
    String table = workspace.createTable(definitions.toString());
    try (Stream<R> stream = rows.apply(workspace).limit(demand.limit().orElse(Long.MAX_VALUE))) {
      // Pulling from a flat-mapped stream through its iterator would buffer it.
      workspace.fill(
          table,
          appender -> stream.forEachOrdered(row -> append(row, leaves, appender, workspace)));
    }
    return "SELECT " + String.join(", ", expressions) + " FROM " + table;
  }

  private static <R> Types.StructType structOf(List<Field<R>> fields) {
    return Types.StructType.of(
        fields.stream()
            .map(
                field ->
                    Types.NestedField.optional(
                        0,
                        field.name(),
                        switch (field) {
                          case Field.Scalar<R> scalar -> scalar.type();
                          case Field.Container<R> container -> container.type();
                          case Field.Struct<R> struct -> structOf(struct.fields());
                        }))
            .toList());
  }

  private List<String> expressions(
      List<Field<R>> siblings,
      Types.StructType struct,
      Demand demand,
      List<Field<R>> leaves,
      StringJoiner definitions) {
    List<String> expressions = new ArrayList<>();
    for (int i = 0; i < siblings.size(); i++) {
      Field<R> field = siblings.get(i);
      Type type = struct.fields().get(i).type();
      String column = "c" + leaves.size();
      if (!demand.needs(struct.fields().get(i).fieldId())) {
        expressions.add("NULL");
      } else if (field instanceof Field.Struct<R> nested) {
        expressions.add(
            Sql.struct(
                type.asStructType(),
                expressions(nested.fields(), type.asStructType(), demand, leaves, definitions)));
      } else {
        boolean scalar = field instanceof Field.Scalar;
        leaves.add(field);
        definitions.add(column + " " + (scalar ? StoredValues.columnType(type) : Sql.type(type)));
        expressions.add(scalar ? Sql.fromStored(column, type) : column);
      }
    }
    return expressions;
  }

  private void append(R row, List<Field<R>> leaves, DuckDBAppender appender, Workspace workspace) {
    try {
      appender.beginRow();
      if (leaves.isEmpty()) {
        appender.append(true);
      }
      for (Field<R> leaf : leaves) {
        if (leaf instanceof Field.Container<R> container) {
          container.writer().append(row, appender);
        } else if (leaf instanceof Field.Scalar<R> scalar) {
          Optional<Value> value = scalar.value().apply(row);
          if (value.isEmpty()) {
            appender.appendNull();
          } else if (!StoredValues.append(value.get(), scalar.type(), appender)) {
            appender.appendNull();
            workspace.notice(
                "A value of "
                    + scalar.name()
                    + " is not a valid "
                    + scalar.type()
                    + ", and is shown as NULL.");
          }
        }
      }
      appender.endRow();
    } catch (SQLException e) {
      throw new Refusal("DuckDB cannot take the metadata's rows: " + Refusal.reasonOf(e), e);
    }
  }
}
