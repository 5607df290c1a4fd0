package dev.icekeel.table.manifest;

import dev.icekeel.table.avro.AvroCursor;
import dev.icekeel.table.avro.AvroRecords;
import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.TimeCounts;
import dev.icekeel.table.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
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

  private static final Set<Type.TypeID> TEMPORAL =
      EnumSet.of(
          Type.TypeID.DATE, Type.TypeID.TIME, Type.TypeID.TIMESTAMP, Type.TypeID.TIMESTAMP_NANO);
  private static final int MOST_DIGITS = 38;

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

  /** A value that its type cannot hold is left out, which makes the partition incomplete. */
  Partition decode(int record) {
    List<Partition.Item> items = new ArrayList<>(sources.size());
    for (Source source : sources) {
      AvroShape shape = source.shape();
      AvroCursor cursor = records.at(record, shape);
      Optional<Value> stored =
          cursor == null || shape == null ? Optional.empty() : cursor.readPrimitive(shape);
      Optional<Type> type = source.field().resultType();
      Optional<Value> value =
          shape == null || stored.isEmpty() || type.isEmpty()
              ? stored
              : typed(stored.get(), shape, type.get());
      if (value.isPresent() || stored.isEmpty()) {
        items.add(new Partition.Item(source.field(), value));
      }
    }
    return new Partition(specId, items, complete && items.size() == sources.size());
  }

  /** Honours the unit or scale that the manifest's own schema states. */
  private static Optional<Value> typed(Value stored, AvroShape shape, Type type) {
    return switch (stored) {
      case Value.Integral(long count) when TEMPORAL.contains(type.typeId()) ->
          temporal(count, shape, type);
      case Value.Binary(Bytes bytes)
          when type instanceof Types.DecimalType decimal
              && shape.scale().orElse(decimal.scale()) != decimal.scale() ->
          rescaled(bytes, shape.scale().getAsInt(), decimal);
      default -> Optional.of(typed(stored, type));
    };
  }

  private static Optional<Value> temporal(long count, AvroShape shape, Type type) {
    TimeUnit unit = TimeCounts.unitOf(type);
    // An int under a timestamp was written when the column was a date.
    boolean wasDate = shape.valueType() == Schema.Type.INT && type.typeId() != Type.TypeID.TIME;
    OptionalLong converted =
        TimeCounts.convert(count, shape.timeUnit().orElse(wasDate ? TimeUnit.DAYS : unit), unit);
    if (converted.isEmpty()) {
      return Optional.empty();
    }
    long ticks = converted.getAsLong();
    return Optional.of(
        switch (type) {
          case Types.TimestampType micros ->
              new Value.Timestamp(ticks, false, micros.shouldAdjustToUTC());
          case Types.TimestampNanoType nanos ->
              new Value.Timestamp(ticks, true, nanos.shouldAdjustToUTC());
          case Types.DateType _ -> new Value.Date((int) ticks);
          default ->
              ticks >= 0 && ticks < TimeUnit.DAYS.toMicros(1)
                  ? new Value.Time(ticks)
                  : new Value.Integral(ticks);
        });
  }

  private static Optional<Value> rescaled(Bytes unscaled, int scale, Types.DecimalType type) {
    if (unscaled.length() == 0 || scale < 0 || scale > MOST_DIGITS) {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(new BigInteger(unscaled.toArray()), scale);
    return number.stripTrailingZeros().scale() <= type.scale()
        ? Optional.of(new Value.Decimal(number.setScale(type.scale())))
        : Optional.empty();
  }

  /**
   * Gives an Avro primitive its Iceberg meaning; one that has none under the type stays as it is.
   */
  private static Value typed(Value stored, Type type) {
    Type.TypeID id = type.typeId();
    return switch (stored) {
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
