package dev.icekeel.table.manifest;

import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.io.Damage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the specification's fields in an Avro record, by id or else by name, and notes departures.
 */
final class FieldLookup {
  static final Set<Schema.Type> NUMBER = EnumSet.of(Schema.Type.INT, Schema.Type.LONG);
  static final Set<Schema.Type> TEXT = EnumSet.of(Schema.Type.STRING);
  static final Set<Schema.Type> BYTES =
      EnumSet.of(Schema.Type.BYTES, Schema.Type.FIXED, Schema.Type.STRING);
  static final Set<Schema.Type> BOOLEAN = EnumSet.of(Schema.Type.BOOLEAN);
  static final Set<Schema.Type> RECORD = EnumSet.of(Schema.Type.RECORD);
  static final Set<Schema.Type> ARRAY = EnumSet.of(Schema.Type.ARRAY);
  static final Set<Schema.Type> ARRAY_OR_MAP = EnumSet.of(Schema.Type.ARRAY, Schema.Type.MAP);

  private final String path;
  private final String kind;
  private final List<String> foundByName = new ArrayList<>();

  /** The kind is what the file should be, as in "a manifest" */
  FieldLookup(String path, String kind) {
    this.path = path;
    this.kind = kind;
  }

  AvroShape required(AvroShape record, Set<Schema.Type> types, int id, String... names) {
    AvroShape field = optional(record, types, id, names);
    if (field == null) {
      throw Damage.corrupt(path, "is not " + kind + ": it has no field " + names[0]).exception();
    }
    return field;
  }

  @Nullable AvroShape optional(AvroShape record, Set<Schema.Type> types, int id, String... names) {
    AvroShape field = record.field(id, names).orElse(null);
    if (field == null || field.valueType() == Schema.Type.NULL) {
      return null;
    }
    if (!field.fieldId().equals(OptionalInt.of(id))) {
      foundByName.add(names[0]);
    }
    return requireType(field, types, names[0]);
  }

  AvroShape requireType(AvroShape shape, Set<Schema.Type> types, String name) {
    if (!types.contains(shape.valueType())) {
      throw Damage.corrupt(
              path,
              "is not "
                  + kind
                  + ": its field "
                  + name
                  + " has the Avro type "
                  + shape.valueType().getName())
          .exception();
    }
    return shape;
  }

  List<String> foundByName() {
    return List.copyOf(foundByName);
  }
}
