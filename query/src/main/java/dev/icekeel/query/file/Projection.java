package dev.icekeel.query.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.metadata.FieldDefaults;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.value.IcebergValues;
import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * Builds a table's fields from a file's columns by field id, at every depth. A field that the file
 * lacks is its identity partition value, else its initial default, else null.
 */
final class Projection {
  private final ReadRequest request;
  private final boolean decoded;
  private final Set<Integer> inPartition;
  private final BiFunction<Integer, Type, String> partition;
  private final String path;
  private int lambdas;

  /**
   * Takes whether the rows come through {@link DecodedFiles}, which holds a map as a list of pairs.
   */
  Projection(
      ReadRequest request,
      boolean decoded,
      Set<Integer> inPartition,
      BiFunction<Integer, Type, String> partition,
      String path) {
    this.request = request;
    this.decoded = decoded;
    this.inPartition = inPartition;
    this.partition = partition;
    this.path = path;
  }

  /** One expression for each requested field, over columns called f.c0, f.c1 and so on. */
  List<String> of(List<FileColumn> columns) {
    return fields(request.fields(), columns, i -> "f.c" + i);
  }

  private List<String> fields(
      List<Types.NestedField> fields, List<FileColumn> columns, IntFunction<String> raw) {
    Map<Integer, List<Integer>> positions =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).id().isPresent())
            .boxed()
            .collect(Collectors.groupingBy(i -> columns.get(i).id().getAsInt()));
    List<String> expressions = new ArrayList<>();
    for (Types.NestedField field : fields) {
      List<Integer> found = positions.getOrDefault(field.fieldId(), List.of());
      if (!request.neededIds().contains(field.fieldId())
          || field.type().typeId() == Type.TypeID.UNKNOWN) {
        expressions.add(Sql.nullOf(field.type()));
      } else {
        expressions.add(
            found.isEmpty()
                ? absent(field)
                : present(raw.apply(found.getFirst()), columns.get(found.getFirst()), field));
      }
    }
    return expressions;
  }

  private String absent(Types.NestedField field) {
    Type type = field.type();
    JsonNode other = request.otherDefaults().get(field.fieldId());
    if (inPartition.contains(field.fieldId())) {
      return partition.apply(field.fieldId(), type);
    } else if (other != null) {
      return constant(other, type, field);
    } else if (type instanceof Types.StructType struct
        && !Collections.disjoint(TypeUtil.indexById(struct).keySet(), inPartition)) {
      return Sql.struct(struct, fields(struct.fields(), List.of(), _ -> ""));
    }
    return Constants.literal(
        Optional.ofNullable(field.initialDefaultLiteral())
            .map(
                value -> IcebergValues.of(type, value).orElseThrow(() -> unreadableDefault(field))),
        type);
  }

  /** A part of a field's default. What a struct's default leaves out takes its own default. */
  private String constant(JsonNode json, Type type, Types.NestedField owner) {
    if (json.isNull()) {
      return Sql.nullOf(type);
    }
    JsonNode keys = json.path("keys");
    JsonNode values = json.path("values");
    return switch (type) {
      case Types.StructType struct
          when json.isObject()
              && json.propertyStream().allMatch(entry -> entry.getKey().matches("\\d+")) ->
          structConstant(json, struct, owner);
      case Types.ListType list when json.isArray() ->
          Sql.cast(constants(json, list.elementType(), owner), type);
      case Types.MapType map when keys.isArray() && keys.size() == values.size() ->
          Sql.cast(
              "map("
                  + constants(keys, map.keyType(), owner)
                  + ", "
                  + constants(values, map.valueType(), owner)
                  + ")",
              type);
      case Type.PrimitiveType _ ->
          Constants.literal(
              Optional.of(
                  FieldDefaults.primitive(type, json).orElseThrow(() -> unreadableDefault(owner))),
              type);
      default -> throw unreadableDefault(owner);
    };
  }

  private String structConstant(JsonNode json, Types.StructType struct, Types.NestedField owner) {
    List<String> values = new ArrayList<>();
    for (Types.NestedField field : struct.fields()) {
      JsonNode given = json.get(Integer.toString(field.fieldId()));
      values.add(given == null ? absent(field) : constant(given, field.type(), owner));
    }
    return Sql.struct(struct, values);
  }

  private String constants(JsonNode array, Type type, Types.NestedField owner) {
    return array
        .valueStream()
        .map(each -> constant(each, type, owner))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private Refusal unreadableDefault(Types.NestedField field) {
    return Damage.unsupported(path, "lacks " + field.name() + ", whose default Icekeel cannot read")
        .exception();
  }

  private String present(String raw, FileColumn column, Types.NestedField field) {
    Type type = field.type();
    if (type.typeId() == Type.TypeID.UNKNOWN) {
      return Sql.nullOf(type);
    } else if (type.isNestedType() && isAlike(column, type)) {
      return Sql.cast(raw, type);
    }
    return switch (column.shape()) {
      case FileColumn.Leaf leaf -> LeafConversion.of(raw, leaf, LeafForm.of(leaf, decoded), type);
      case FileColumn.Struct struct when type instanceof Types.StructType target ->
          "CASE WHEN "
              + raw
              + " IS NOT NULL THEN "
              + Sql.struct(target, fields(target.fields(), struct.fields(), i -> Sql.field(raw, i)))
              + " END";
      case FileColumn.Struct struct when type.isVariantType() -> {
        int metadata = struct.fields().getFirst().name().equals("metadata") ? 0 : 1;
        yield LeafConversion.variant(
            Sql.field(raw, metadata) + " || " + Sql.field(raw, 1 - metadata));
      }
      case FileColumn.ListOf list when type instanceof Types.ListType target ->
          each(raw, element -> present(element, list.element(), target.fields().getFirst()));
      case FileColumn.MapOf map when type instanceof Types.MapType target -> map(raw, map, target);
      default -> throw new IllegalStateException("TypedRows did not refuse " + column.name());
    };
  }

  private String map(String raw, FileColumn.MapOf map, Types.MapType target) {
    UnaryOperator<String> entry =
        pair -> {
          String key = present(Sql.field(pair, 0), map.key(), target.fields().getFirst());
          String value = present(Sql.field(pair, 1), map.value(), target.fields().getLast());
          return "struct_pack(k := " + key + ", v := " + value + ")";
        };
    return "map_from_entries(" + each(decoded ? raw : "map_entries(" + raw + ")", entry) + ")";
  }

  private String each(String list, UnaryOperator<String> conversion) {
    String element = "x" + lambdas++;
    return "list_transform("
        + list
        + ", lambda "
        + element
        + ": "
        + conversion.apply(element)
        + ")";
  }

  /** Whether a column needs no rebuilding, in which case DuckDB can read just a part of it. */
  private boolean isAlike(FileColumn column, Type type) {
    return switch (column.shape()) {
      case FileColumn.Leaf leaf ->
          leaf.type().equals(type)
              && leaf.encoding() == FileColumn.Encoding.PLAIN
              && LeafForm.of(leaf, decoded) == LeafForm.NATIVE;
      case FileColumn.ListOf list ->
          type.isListType() && isAlike(list.element(), type.asListType().elementType());

      case FileColumn.MapOf map ->
          type instanceof Types.MapType target
              && !decoded
              && isAlike(map.key(), target.keyType())
              && isAlike(map.value(), target.valueType());
      case FileColumn.Struct(List<FileColumn> fields) ->
          type instanceof Types.StructType target
              && !decoded
              && fields.stream().map(FileColumn::name).toList().equals(Sql.names(target))
              && IntStream.range(0, fields.size())
                  .allMatch(
                      i ->
                          fields.get(i).hasId(target.fields().get(i).fieldId())
                              && isAlike(fields.get(i), target.fields().get(i).type()));
      case FileColumn.Foreign _ -> false;
    };
  }
}
