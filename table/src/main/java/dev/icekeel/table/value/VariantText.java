package dev.icekeel.table.value;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.StringJoiner;
import org.apache.iceberg.variants.PhysicalType;
import org.apache.iceberg.variants.VariantObject;
import org.apache.iceberg.variants.VariantValue;

/** Writes a variant's bounds: one object, from JSON paths to primitive values. */
final class VariantText {
  private VariantText() {}

  static String of(VariantValue bounds) {
    VariantObject object = bounds.asObject();
    var text = new StringJoiner(", ", "{", "}");
    for (String path : object.fieldNames()) {
      text.add(path + ": " + primitive(object.get(path)));
    }
    return text.toString();
  }

  private static String primitive(VariantValue value) {
    PhysicalType type = value.type();
    return switch (value.asPrimitive().get()) {
      case null -> "null";
      case Integer days when type == PhysicalType.DATE -> new Value.Date(days).text();
      case Long ticks ->
          switch (type) {
            case TIME -> new Value.Time(ticks).text();
            case TIMESTAMPTZ -> new Value.Timestamp(ticks, false, true).text();
            case TIMESTAMPNTZ -> new Value.Timestamp(ticks, false, false).text();
            case TIMESTAMPTZ_NANOS -> new Value.Timestamp(ticks, true, true).text();
            case TIMESTAMPNTZ_NANOS -> new Value.Timestamp(ticks, true, false).text();
            default -> ticks.toString();
          };
      case ByteBuffer binary -> Bytes.of(binary).hex();
      case BigDecimal decimal -> decimal.toPlainString();
      default -> value.asPrimitive().get().toString();
    };
  }
}
