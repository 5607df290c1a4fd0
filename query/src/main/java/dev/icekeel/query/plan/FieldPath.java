package dev.icekeel.query.plan;

import dev.icekeel.query.sql.Sql;
import java.util.Optional;
import org.apache.iceberg.types.Types;

/** A column, or a field inside structs, with its full name. */
record FieldPath(Types.NestedField field, String name) {
  Optional<FieldPath> child(int position) {
    if (field.type() instanceof Types.StructType struct
        && position >= 0
        && position < struct.fields().size()) {
      Types.NestedField child = struct.fields().get(position);
      return Optional.of(new FieldPath(child, name + "." + child.name()));
    }
    return Optional.empty();
  }

  Optional<FieldPath> child(String sqlName) {
    return field.type() instanceof Types.StructType struct
        ? child(Sql.names(struct).stream().map(Sql::fold).toList().indexOf(Sql.fold(sqlName)))
        : Optional.empty();
  }
}
