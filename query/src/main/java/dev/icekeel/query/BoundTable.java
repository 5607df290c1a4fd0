package dev.icekeel.query;

import dev.icekeel.query.parse.TableReference;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Sql;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;

/**
 * A table in a query, with the relation that it stands for.
 *
 * @param target absent for a relation that the scope gave
 * @param hidden the hidden columns that the query names
 */
record BoundTable(
    TableReference reference,
    Relation relation,
    Optional<TableNames.Target> target,
    List<Types.NestedField> hidden) {
  static BoundTable of(
      TableReference reference, Relation relation, Optional<TableNames.Target> target) {
    if (relation.columns().fields().isEmpty()) {
      throw new QueryException(String.join(".", reference.path()) + " has no columns.");
    }
    Set<String> taken =
        Sql.names(relation.columns()).stream().map(Sql::fold).collect(Collectors.toSet());
    List<Types.NestedField> hidden =
        relation.hiddenColumns().stream()
            .filter(column -> !taken.contains(column.name()) && reference.mentions(column.name()))
            .toList();
    return new BoundTable(reference, relation, target, hidden);
  }

  Types.StructType columns() {
    return Types.StructType.of(
        Stream.concat(relation.columns().fields().stream(), hidden.stream()).toList());
  }

  /** Its SQL name in a schema of its own, where it keeps the name that the query calls it by. */
  String nameIn(String schema) {
    return schema + "." + Sql.identifier(reference.path().getLast());
  }
}
