package dev.icekeel.query.scan;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.metadata.Schemas;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * A column that equality deletes compare. It may lie in structs, and may have been dropped since.
 *
 * @param root the top-level field, holding nothing but the way down to the key
 * @param type its latest type, to which every earlier one can be promoted
 */
record EqualityKey(int id, Types.NestedField root, int depth, Type type) {
  static Optional<EqualityKey> find(int id, Schemas schemas) {
    return schemas
        .column(id)
        .filter(column -> column.isLeaf() && !column.repeated())
        .flatMap(
            column ->
                Stream.concat(schemas.current().stream(), schemas.all().reversed().stream())
                    .filter(schema -> schema.findField(id) != null)
                    .findFirst()
                    .map(schema -> TypeUtil.select(schema, Set.of(id)).columns().getFirst())
                    .map(root -> new EqualityKey(id, root, column.depth(), column.type())));
  }

  /** The key's value, given that of its root. */
  String in(String root) {
    return depth == 0
        ? root
        : Sql.field(new EqualityKey(id, this.root, depth - 1, type).in(root), 0);
  }
}
