package dev.icekeel.sample;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Makes up a schema with awkward names, and changes to it and to the table's partitioning. */
final class RandomSchemas {
  /** The first column of every random table: a unique long that is never changed. */
  static final int ID = 1;

  private static final List<String> NAMES =
      List.of(
          "filename",
          "file_row_number",
          "file_index",
          "a.b",
          "select",
          "say \"hi\"",
          "it's",
          "Total",
          "total",
          "名前",
          "two words",
          "1st",
          "t",
          "50%",
          "x*",
          "[y]",
          "rowid",
          "pos",
          "file_path",
          "back\\slash",
          "semi;--colon",
          "c0",
          "null");
  private static final List<String> PRIMITIVES =
      List.of(
          "boolean",
          "int",
          "int",
          "long",
          "float",
          "float",
          "double",
          "decimal(6,2)",
          "decimal(18,3)",
          "decimal(30,1)",
          "date",
          "time",
          "timestamp",
          "timestamptz",
          "string",
          "string",
          "uuid",
          "fixed[3]",
          "binary");

  private final Random random;
  private final boolean nanoseconds;
  private final Deque<String> freeNames;
  private int counter = ID;

  RandomSchemas(Random random, boolean nanoseconds) {
    this.random = random;
    this.nanoseconds = nanoseconds;
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    freeNames = new ArrayDeque<>(names);
  }

  Schema schema() {
    List<Types.NestedField> columns =
        new ArrayList<>(List.of(Types.NestedField.required(ID, "id", Types.LongType.get())));
    columns.addAll(fields(random.nextInt(4, 8), 2));
    return new Schema(columns);
  }

  /** Adds, renames, promotes, moves or drops one field, at any depth. */
  void changeSchema(Table table, boolean defaults) {
    Schema schema = table.schema();
    List<Types.NestedField> fields = changeableFields(schema.asStruct());
    Types.NestedField field = RandomValues.pick(fields, random);
    String path = schema.findColumnName(field.fieldId());
    Integer parentId = TypeUtil.indexParents(schema.asStruct()).get(field.fieldId());
    UpdateSchema update = table.updateSchema();
    switch (random.nextInt(7)) {
      case 0, 1 -> add(update, parentId == null ? null : schema.findColumnName(parentId), defaults);
      case 2 -> {
        update.renameColumn(path, name());
        freeNames.addFirst(field.name());
      }
      case 3 -> update.moveFirst(path);
      case 4 -> {
        Types.StructType parent =
            parentId == null ? schema.asStruct() : schema.findType(parentId).asStructType();
        if (fields.size() > 4 && hasOlderField(parent, field) && !isPartitionSource(table, field)) {
          update.deleteColumn(path);
          freeNames.addFirst(field.name());
        }
      }
      default -> promote(update, schema, fields);
    }
    update.commit();
  }

  /** Adds a partition field, with any transform that its source allows, or removes one. */
  void changeSpec(Table table) {
    List<PartitionField> active =
        table.spec().fields().stream().filter(field -> !field.transform().isVoid()).toList();
    if (random.nextInt(3) < active.size() * 1.5) {
      table.updateSpec().removeField(RandomValues.pick(active, random).name()).commit();
      return;
    }
    Leaf source = RandomValues.pick(Leaf.of(table.schema()), random);
    List<Transform<?, ?>> transforms =
        Stream.<Transform<?, ?>>of(
                Transforms.identity(),
                Transforms.bucket(3),
                Transforms.truncate(2),
                Transforms.truncate(10),
                Transforms.year(),
                Transforms.month(),
                Transforms.day(),
                Transforms.hour())
            .filter(each -> each.canTransform(source.type()))
            .toList();
    Transform<?, ?> transform = RandomValues.pick(transforms, random);
    Term term = Expressions.transform(table.schema().findColumnName(source.id()), transform);
    if (active.stream().noneMatch(field -> field.sourceId() == source.id())) {
      table.updateSpec().addField("part" + ++counter, term).commit();
    }
  }

  private void add(UpdateSchema update, @Nullable String parent, boolean defaults) {
    if (defaults && random.nextBoolean()) {
      Type type =
          Types.fromPrimitiveString(
              RandomValues.pick(
                  List.of("int", "long", "string", "boolean", "decimal(6,2)"), random));
      update.addColumn(parent, name(), type, Expressions.lit(RandomValues.next(type, random)));
    } else {
      update.addColumn(parent, name(), type(1));
    }
  }

  private void promote(UpdateSchema update, Schema schema, List<Types.NestedField> fields) {
    for (Types.NestedField field : fields) {
      Type.PrimitiveType wider =
          switch (field.type()) {
            case Types.IntegerType _ -> Types.LongType.get();
            case Types.FloatType _ -> Types.DoubleType.get();
            case Types.DecimalType decimal ->
                Types.DecimalType.of(Math.min(38, decimal.precision() + 7), decimal.scale());
            default -> null;
          };
      if (wider != null && random.nextBoolean()) {
        update.updateColumn(schema.findColumnName(field.fieldId()), wider);
      }
    }
  }

  /** Once a struct has lost all the fields it was written with, readers differ on its nulls. */
  private static boolean hasOlderField(Types.StructType parent, Types.NestedField field) {
    return parent.fields().stream().anyMatch(other -> other.fieldId() < field.fieldId());
  }

  private static boolean isPartitionSource(Table table, Types.NestedField field) {
    Set<Integer> ids = TypeUtil.indexById(Types.StructType.of(field)).keySet();
    return table.specs().values().stream()
        .flatMap(spec -> spec.fields().stream())
        .anyMatch(partition -> ids.contains(partition.sourceId()));
  }

  private static List<Types.NestedField> changeableFields(Type type) {
    List<Types.NestedField> found = new ArrayList<>();
    if (type.isNestedType()) {
      for (Types.NestedField field : type.asNestedType().fields()) {
        if (type.isStructType() && field.fieldId() != ID) {
          found.add(field);
        }
        found.addAll(changeableFields(field.type()));
      }
    }
    return found;
  }

  private List<Types.NestedField> fields(int count, int depth) {
    return IntStream.range(0, count)
        .mapToObj(_ -> Types.NestedField.optional(++counter, name(), type(depth)))
        .toList();
  }

  private Type type(int depth) {
    int id = counter + 1;
    counter += 2;
    return switch (depth == 0 ? -1 : random.nextInt(12)) {
      case 0, 1 -> Types.StructType.of(fields(random.nextInt(1, 4), depth - 1));
      case 2 -> Types.ListType.ofOptional(id, element(depth - 1));
      case 3 -> Types.MapType.ofOptional(id, id + 1, Types.StringType.get(), element(depth - 1));
      default -> primitive();
    };
  }

  private Type element(int depth) {
    return random.nextBoolean() ? Types.StructType.of(fields(2, depth)) : type(depth);
  }

  private Type primitive() {
    return nanoseconds && random.nextInt(10) == 0
        ? Types.TimestampNanoType.withoutZone()
        : Types.fromPrimitiveString(RandomValues.pick(PRIMITIVES, random));
  }

  private String name() {
    return freeNames.isEmpty() ? "column" + ++counter : freeNames.remove();
  }
}
