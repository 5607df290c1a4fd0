package dev.icekeel.table.avro;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.value.Quantities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An Avro schema, compiled for walking encoded records. Each field outside arrays and maps has a
 * slot, under which {@link AvroRecords} notes where its value starts.
 */
public final class AvroShape {
  static final int NO_SLOT = -1;
  private static final int MAX_DEPTH = 32;
  private static final int MAX_NODES = 100_000;

  final Schema.Type type;
  final AvroShape[] children;
  final int fixedSize;
  final int slot;
  final int slotCount;
  private final boolean hasPlainFixed;
  private final String name;
  private final OptionalInt fieldId;
  private final String logicalType;
  private final OptionalInt scale;

  /** The state of compiling one schema. It counts nodes, since named types can nest without end. */
  private static final class Compilation {
    boolean fixedAsBytes;
    boolean hasPlainFixed;
    int slots;
    int nodes;
  }

  private AvroShape(
      Schema schema,
      Schema.@Nullable Field field,
      int slot,
      boolean slotted,
      int depth,
      Compilation compilation) {
    if (depth > MAX_DEPTH) {
      throw pastLimit("that nests deeper than the limit of " + MAX_DEPTH + " levels");
    } else if (++compilation.nodes > MAX_NODES) {
      throw pastLimit("of more than the limit of " + Quantities.count(MAX_NODES, "field"));
    }
    boolean isPlainFixed =
        schema.getType() == Schema.Type.FIXED && schema.getProp("logicalType") == null;
    compilation.hasPlainFixed |= isPlainFixed;
    this.type = isPlainFixed && compilation.fixedAsBytes ? Schema.Type.BYTES : schema.getType();
    this.name = field == null ? "" : field.name();
    this.fieldId =
        field != null && field.getObjectProp("field-id") instanceof Number id
            ? OptionalInt.of(id.intValue())
            : OptionalInt.empty();
    this.logicalType = Objects.requireNonNullElse(schema.getProp("logicalType"), "");
    this.scale =
        logicalType.equals("decimal") && schema.getObjectProp("scale") instanceof Integer digits
            ? OptionalInt.of(digits)
            : OptionalInt.empty();
    this.slot = slot;
    this.fixedSize = type == Schema.Type.FIXED ? schema.getFixedSize() : 0;
    List<AvroShape> parts = new ArrayList<>();
    switch (type) {
      case RECORD -> {
        for (Schema.Field child : schema.getFields()) {
          parts.add(
              new AvroShape(
                  child.schema(),
                  child,
                  slotted ? compilation.slots++ : NO_SLOT,
                  slotted,
                  depth + 1,
                  compilation));
        }
      }
      case UNION -> {
        for (Schema branch : schema.getTypes()) {
          parts.add(new AvroShape(branch, field, slot, slotted, depth + 1, compilation));
        }
      }
      case ARRAY ->
          parts.add(
              new AvroShape(schema.getElementType(), null, NO_SLOT, false, depth + 1, compilation));
      case MAP ->
          parts.add(
              new AvroShape(schema.getValueType(), null, NO_SLOT, false, depth + 1, compilation));
      default -> {}
    }
    this.children = parts.toArray(AvroShape[]::new);
    this.slotCount = compilation.slots;
    this.hasPlainFixed = compilation.hasPlainFixed;
  }

  private static PastLimit pastLimit(String how) {
    return new PastLimit(path -> Damage.unsupported(path, "has an Avro schema " + how).exception());
  }

  static AvroShape compile(Schema schema) {
    return new AvroShape(schema, null, NO_SLOT, true, 0, new Compilation());
  }

  /** Compiles a schema whose fixed values, other than decimals and UUIDs, start with a length. */
  static AvroShape withFixedAsBytes(Schema schema) {
    var compilation = new Compilation();
    compilation.fixedAsBytes = true;
    return new AvroShape(schema, null, NO_SLOT, true, 0, compilation);
  }

  /** Whether a whole schema has a fixed type that is neither a decimal nor a UUID. */
  boolean hasPlainFixed() {
    return hasPlainFixed;
  }

  public String name() {
    return name;
  }

  public OptionalInt fieldId() {
    return fieldId;
  }

  /** The type of a value that is not null; a union if there are several. */
  public Schema.Type valueType() {
    return whenPresent().type;
  }

  /** The unit in which a date, time or timestamp is counted, where its logical type states one. */
  public Optional<TimeUnit> timeUnit() {
    return Optional.ofNullable(
        switch (whenPresent().logicalType) {
          case "date" -> TimeUnit.DAYS;
          case "time-millis", "timestamp-millis", "local-timestamp-millis" -> TimeUnit.MILLISECONDS;
          case "time-micros", "timestamp-micros", "local-timestamp-micros" -> TimeUnit.MICROSECONDS;
          case "time-nanos", "timestamp-nanos", "local-timestamp-nanos" -> TimeUnit.NANOSECONDS;
          default -> null;
        });
  }

  /** A decimal's digits after the point, where its logical type states them. */
  public OptionalInt scale() {
    return whenPresent().scale;
  }

  /** A record's fields; nothing for another type. */
  public List<AvroShape> fields() {
    AvroShape record = whenPresent();
    return record.type == Schema.Type.RECORD ? List.of(record.children) : List.of();
  }

  /** The field with this id or, failing that, with one of these names. */
  public Optional<AvroShape> field(int id, String... names) {
    List<AvroShape> fields = fields();
    return fields.stream()
        .filter(field -> field.fieldId.equals(OptionalInt.of(id)))
        .findFirst()
        .or(
            () ->
                fields.stream()
                    .filter(field -> Arrays.asList(names).contains(field.name))
                    .findFirst());
  }

  /** An array's items or a map's values. */
  public AvroShape item() {
    return whenPresent().children[0];
  }

  AvroShape whenPresent() {
    if (type != Schema.Type.UNION) {
      return this;
    }
    if (children.length == 2 && children[0].type == Schema.Type.NULL) {
      return children[1];
    }
    return children.length == 1 || (children.length == 2 && children[1].type == Schema.Type.NULL)
        ? children[0]
        : this;
  }
}
