package dev.icekeel.table.value;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** The bridge to Iceberg's library, whose values are untyped. */
public final class IcebergValues {
  private IcebergValues() {}

  /** A literal of a primitive type, such as a column's default. */
  public static Optional<Value> of(Type type, Literal<?> literal) {
    return Bound.decode(type, Bytes.of(literal.toByteBuffer())).decoded();
  }

  /** Applies one of Iceberg's transforms; empty if the value is not of the type. */
  public static <S, T> Optional<Value> transform(
      Transform<S, T> transform, Type type, Value value) {
    return serialize(type, value)
        .flatMap(
            bytes -> {
              S source = Conversions.fromByteBuffer(type, bytes);
              Type resultType = transform.getResultType(type);
              ByteBuffer result =
                  Conversions.toByteBuffer(resultType, transform.bind(type).apply(source));
              return Bound.decode(resultType, Bytes.of(result)).decoded();
            });
  }

  /** A value in the form of a bound; empty if it is not of the type. */
  public static Optional<ByteBuffer> serialize(Type type, Value value) {
    Type.TypeID id = type.typeId();
    return Optional.ofNullable(
        switch (value) {
          case Value.Integral v when id == Type.TypeID.LONG ->
              Conversions.toByteBuffer(type, v.value());
          case Value.Integral v when id == Type.TypeID.INTEGER && v.value() == (int) v.value() ->
              Conversions.toByteBuffer(type, (int) v.value());
          case Value.Decimal v
              when type instanceof Types.DecimalType decimal
                  && v.value().stripTrailingZeros().scale() <= decimal.scale() ->
              Conversions.toByteBuffer(type, v.value().setScale(decimal.scale()));
          case Value.Bool v when id == Type.TypeID.BOOLEAN ->
              Conversions.toByteBuffer(type, v.value());
          case Value.Float32 v when id == Type.TypeID.FLOAT ->
              Conversions.toByteBuffer(type, v.value());
          case Value.Float32 v when id == Type.TypeID.DOUBLE ->
              Conversions.toByteBuffer(type, (double) v.value());
          case Value.Float64 v when id == Type.TypeID.DOUBLE ->
              Conversions.toByteBuffer(type, v.value());
          case Value.Date v when id == Type.TypeID.DATE -> Conversions.toByteBuffer(type, v.days());
          case Value.Time v when id == Type.TypeID.TIME ->
              Conversions.toByteBuffer(type, v.micros());
          case Value.Timestamp v
              when id == (v.nanos() ? Type.TypeID.TIMESTAMP_NANO : Type.TypeID.TIMESTAMP) ->
              Conversions.toByteBuffer(type, v.ticks());
          case Value.Text v when id == Type.TypeID.STRING ->
              Conversions.toByteBuffer(type, v.value());
          case Value.Uuid v when id == Type.TypeID.UUID ->
              Conversions.toByteBuffer(type, v.value());
          case Value.Binary v when id == Type.TypeID.BINARY || id == Type.TypeID.FIXED ->
              ByteBuffer.wrap(v.value().toArray());
          default -> null;
        });
  }
}
