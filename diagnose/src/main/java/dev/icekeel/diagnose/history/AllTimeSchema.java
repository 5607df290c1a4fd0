package dev.icekeel.diagnose.history;

import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.Schemas;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * A schema under which the files of any snapshot can be read: each field optional, and of its
 * latest type.
 */
final class AllTimeSchema {
  private AllTimeSchema() {}

  static TableState of(TableState state, Schema schema) {
    Types.StructType wide = widen(schema.asStruct(), state.table().metadata().schemas());
    return new TableState(
        state.table(),
        state.asOf(),
        state.snapshot(),
        new Schema(schema.schemaId(), wide.fields()),
        state.obstacle(),
        state.notices());
  }

  private static Types.StructType widen(Types.StructType struct, Schemas schemas) {
    List<Types.NestedField> fields = new ArrayList<>();
    for (Types.NestedField field : struct.fields()) {
      fields.add(Types.NestedField.from(field).asOptional().ofType(widen(field, schemas)).build());
    }
    return Types.StructType.of(fields);
  }

  private static Type widen(Types.NestedField field, Schemas schemas) {
    return switch (field.type()) {
      case Types.StructType struct -> widen(struct, schemas);
      case Types.ListType list ->
          Types.ListType.ofOptional(list.elementId(), widen(list.fields().getFirst(), schemas));
      case Types.MapType map ->
          Types.MapType.ofOptional(
              map.keyId(),
              map.valueId(),
              widen(map.fields().getFirst(), schemas),
              widen(map.fields().getLast(), schemas));
      default ->
          schemas
              .column(field.fieldId())
              .map(latest -> latest.type())
              .filter(Type::isPrimitiveType)
              .orElse(field.type());
    };
  }
}
