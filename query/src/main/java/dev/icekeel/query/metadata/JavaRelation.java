package dev.icekeel.query.metadata;

import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Quotation;
import dev.icekeel.table.work.Refusal;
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
final class JavaRelation<R> implements Relation {
  private final List<MetadataField<R>> fields;
  private final Function<StatementContext, Stream<R>> rows;
  private final Types.StructType columns;

  JavaRelation(List<MetadataField<R>> fields, Function<StatementContext, Stream<R>> rows) {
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
  public String select(ScanRequest request, StatementContext context) throws SQLException {
    List<MetadataField<R>> leaves = new ArrayList<>();
    var definitions = new StringJoiner(", ").setEmptyValue("present BOOLEAN");
    List<String> expressions = expressions(fields, columns, request, leaves, definitions);
    String table = context.createTable(definitions.toString());
    try (Stream<R> stream = rows.apply(context).limit(request.limit().orElse(Long.MAX_VALUE))) {
      // Pulling from a flat-mapped stream through its iterator would buffer it.
      context.fill(
          table, appender -> stream.forEachOrdered(row -> append(row, leaves, appender, context)));
    }
    return "SELECT " + String.join(", ", expressions) + " FROM " + table;
  }

  private static <R> Types.StructType structOf(List<MetadataField<R>> fields) {
    List<Types.NestedField> columns = new ArrayList<>();
    for (MetadataField<R> field : fields) {
      Type type =
          switch (field) {
            case MetadataField.Scalar<R> scalar -> scalar.type();
            case MetadataField.Container<R> container -> container.type();
            case MetadataField.Struct<R> struct -> structOf(struct.fields());
          };
      columns.add(Types.NestedField.optional(0, field.name(), type));
    }
    return Types.StructType.of(columns);
  }

  private List<String> expressions(
      List<MetadataField<R>> siblings,
      Types.StructType struct,
      ScanRequest request,
      List<MetadataField<R>> leaves,
      StringJoiner definitions) {
    List<String> expressions = new ArrayList<>();
    for (int i = 0; i < siblings.size(); i++) {
      MetadataField<R> field = siblings.get(i);
      Type type = struct.fields().get(i).type();
      String column = "c" + leaves.size();
      if (!request.needs(struct.fields().get(i).fieldId())) {
        expressions.add("NULL");
      } else if (field instanceof MetadataField.Struct<R> nested) {
        expressions.add(
            Sql.struct(
                type.asStructType(),
                expressions(nested.fields(), type.asStructType(), request, leaves, definitions)));
      } else {
        boolean scalar = field instanceof MetadataField.Scalar;
        leaves.add(field);
        definitions.add(column + " " + (scalar ? StoredValues.columnType(type) : Sql.type(type)));
        expressions.add(scalar ? Sql.fromStored(column, type) : column);
      }
    }
    return expressions;
  }

  private void append(
      R row, List<MetadataField<R>> leaves, DuckDBAppender appender, StatementContext context) {
    try {
      appender.beginRow();
      if (leaves.isEmpty()) {
        appender.append(true);
      }
      for (MetadataField<R> leaf : leaves) {
        if (leaf instanceof MetadataField.Container<R> container) {
          container.writer().append(row, appender);
        } else if (leaf instanceof MetadataField.Scalar<R> scalar) {
          Optional<Value> value = scalar.value().apply(row);
          if (value.isEmpty()) {
            appender.appendNull();
          } else if (!StoredValues.append(value.get(), scalar.type(), appender)) {
            appender.appendNull();
            context.notice(
                "A value of %s is not a valid %s, and is shown as NULL."
                    .formatted(scalar.name(), scalar.type()));
          }
        }
      }
      appender.endRow();
    } catch (SQLException e) {
      throw new Refusal("DuckDB cannot take the metadata's rows: " + Quotation.of(e), e);
    }
  }
}
