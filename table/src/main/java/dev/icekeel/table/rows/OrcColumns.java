package dev.icekeel.table.rows;

import dev.icekeel.table.rows.FileColumn.Encoding;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;
import org.apache.orc.TypeDescription;

/** An ORC schema as columns. */
final class OrcColumns {
  private OrcColumns() {}

  static List<FileColumn> of(TypeDescription struct) {
    return IntStream.range(0, struct.getChildren().size())
        .mapToObj(i -> column(struct.getFieldNames().get(i), struct.getChildren().get(i)))
        .toList();
  }

  private static FileColumn column(String name, TypeDescription type) {
    String id = type.getAttributeValue("iceberg.id");
    return new FileColumn(
        name, id == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(id)), shape(type));
  }

  private static FileColumn.Shape shape(TypeDescription type) {
    List<TypeDescription> children = type.getChildren();
    return switch (type.getCategory()) {
      case STRUCT ->
          "VARIANT".equalsIgnoreCase(type.getAttributeValue("iceberg.struct-type"))
              ? FileColumn.leaf(Types.VariantType.get())
              : new FileColumn.Struct(of(type));
      case LIST -> new FileColumn.ListOf(column("element", children.getFirst()));
      case MAP ->
          new FileColumn.MapOf(
              column("key", children.getFirst()), column("value", children.getLast()));
      case UNION -> new FileColumn.Foreign("a union");
      case BOOLEAN -> FileColumn.leaf(Types.BooleanType.get());
      case BYTE, SHORT, INT -> FileColumn.leaf(Types.IntegerType.get());
      case LONG ->
          "TIME".equalsIgnoreCase(type.getAttributeValue("iceberg.long-type"))
              ? FileColumn.leaf(Types.TimeType.get())
              : FileColumn.leaf(Types.LongType.get());
      case FLOAT -> FileColumn.leaf(Types.FloatType.get());
      case DOUBLE -> FileColumn.leaf(Types.DoubleType.get());
      case STRING, VARCHAR, CHAR -> FileColumn.leaf(Types.StringType.get());
      case BINARY -> FileColumn.leaf(Types.BinaryType.get());
      case DECIMAL -> FileColumn.leaf(Types.DecimalType.of(type.getPrecision(), type.getScale()));
      case DATE -> FileColumn.leaf(Types.DateType.get());
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          new FileColumn.Leaf(
              FileColumn.timestamp(
                  "NANOS".equalsIgnoreCase(type.getAttributeValue("iceberg.timestamp-unit")),
                  type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT),
              Encoding.WIDE_NANOS);
    };
  }
}
