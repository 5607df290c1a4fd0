package dev.icekeel.table.file.lone;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;

/** A field of an Avro schema at any depth, with the Iceberg field id that it carries. */
record AvroField(String path, OptionalInt id, String type, boolean required) {
  /** A named type can hold itself, so the walk needs limits. */
  private static final int MAX_DEPTH = 32;

  private static final int MAX_FIELDS = 100_000;

  static List<AvroField> allOf(Schema schema) {
    List<AvroField> fields = new ArrayList<>();
    addBelow(schema, "", 0, fields);
    return List.copyOf(fields);
  }

  private static void addBelow(Schema parent, String prefix, int depth, List<AvroField> fields) {
    switch (parent.getType()) {
      case RECORD ->
          parent
              .getFields()
              .forEach(
                  field ->
                      add(
                          prefix + field.name(),
                          id(field, "field-id"),
                          field.schema(),
                          depth,
                          fields));
      case ARRAY ->
          add(prefix + "element", id(parent, "element-id"), parent.getElementType(), depth, fields);
      case MAP ->
          add(prefix + "value", id(parent, "value-id"), parent.getValueType(), depth, fields);
      default -> {}
    }
  }

  private static void add(
      String path, OptionalInt id, Schema stored, int depth, List<AvroField> fields) {
    if (depth > MAX_DEPTH || fields.size() >= MAX_FIELDS) {
      return;
    }
    List<Schema> branches =
        stored.isUnion()
            ? stored.getTypes().stream().filter(type -> type.getType() != Schema.Type.NULL).toList()
            : List.of(stored);
    Schema schema = branches.size() == 1 ? branches.getFirst() : stored;
    String logical = schema.getProp("logicalType");
    String type = schema.getType().getName() + (logical == null ? "" : " (" + logical + ")");
    fields.add(new AvroField(path, id, type, !stored.isNullable()));
    addBelow(schema, path + ".", depth + 1, fields);
  }

  private static OptionalInt id(JsonProperties owner, String key) {
    return owner.getObjectProp(key) instanceof Integer id
        ? OptionalInt.of(id)
        : OptionalInt.empty();
  }
}
