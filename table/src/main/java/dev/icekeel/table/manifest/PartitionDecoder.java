package dev.icekeel.table.manifest;

import dev.icekeel.table.avro.AvroCursor;
import dev.icekeel.table.avro.AvroRecords;
import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** Reads the partition tuples of one manifest, as the types that the table has for them today. */
final class PartitionDecoder {
  private static final Set<Schema.Type> NOT_PRIMITIVE =
      EnumSet.of(
          Schema.Type.RECORD,
          Schema.Type.ARRAY,
          Schema.Type.MAP,
          Schema.Type.UNION,
          Schema.Type.ENUM);

  private final int specId;
  private final AvroRecords records;
  private final List<Source> sources = new ArrayList<>();
  private final boolean complete;

  private record Source(PartitionField field, @Nullable AvroShape shape) {}

  PartitionDecoder(int specId, Optional<PartitionSpec> spec, ManifestRecords stored) {
    this.specId = specId;
    this.records = stored.records;
    List<AvroShape> shapes = stored.partition == null ? List.of() : stored.partition.fields();
    List<PartitionField> fields = spec.map(PartitionSpec::fields).orElse(List.of());
    for (int i = 0; i < fields.size(); i++) {
      PartitionField field = fields.get(i);
      AvroShape shape =
          stored.partition == null
              ? null
              : stored.partition.field(field.id(), field.name()).orElse(null);
      // Avro cannot spell every name, and some writers give no ids.
      if (shape == null && shapes.size() == fields.size() && shapes.get(i).fieldId().isEmpty()) {
        shape = shapes.get(i);
      }
      if (shape == null
          ? field.transform().kind() == Transform.Kind.VOID
          : !NOT_PRIMITIVE.contains(shape.valueType())) {
        sources.add(new Source(field, shape));
      }
    }
    this.complete = spec.isPresent() && sources.size() == fields.size();
  }

  int specId() {
    return specId;
  }

  Partition decode(int record) {
    List<Partition.Item> items = new ArrayList<>(sources.size());
    for (Source source : sources) {
      AvroShape shape = source.shape();
      AvroCursor cursor = records.at(record, shape);
      Optional<Value> stored =
          cursor == null || shape == null ? Optional.empty() : cursor.readPrimitive(shape);
      Optional<Type> type = source.field().resultType();
      items.add(
          new Partition.Item(
              source.field(),
              type.isEmpty()
                  ? stored
                  : stored.map(
                      value ->
                          typed(
                              value,
                              shape != null && shape.valueType() == Schema.Type.INT,
                              type.get()))));
    }
    return new Partition(specId, items, complete);
  }

  /**
   * Gives an Avro primitive its Iceberg meaning; one that has none under the type stays as it is.
   */
  private static Value typed(Value stored, boolean narrow, Type type) {
    Type.TypeID id = type.typeId();
    return switch (stored) {
      case Value.Integral(long days) when id == Type.TypeID.DATE && days == (int) days ->
          new Value.Date((int) days);
      case Value.Integral(long ticks)
          when id == Type.TypeID.TIME
              || id == Type.TypeID.TIMESTAMP
              || id == Type.TypeID.TIMESTAMP_NANO -> {
        byte[] little =
            ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(ticks).array();
        yield Bound.decode(type, Bytes.of(little, 0, narrow ? Integer.BYTES : Long.BYTES))
            .decoded()
            .orElse(stored);
      }
      case Value.Float32(float single) when id == Type.TypeID.DOUBLE -> new Value.Float64(single);
      case Value.Binary(Bytes bytes)
          when id == Type.TypeID.DECIMAL || id == Type.TypeID.UUID || id == Type.TypeID.STRING ->
          Bound.decode(type, bytes).decoded().orElse(stored);
      case Value.Text(String text)
          when id == Type.TypeID.UUID
              && text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}") ->
          new Value.Uuid(UUID.fromString(text));
      default -> stored;
    };
  }
}
