package dev.icekeel.sample;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A row or struct as it was written: values by field id, whatever the schema has become since. */
record ModelStruct(Map<Integer, @Nullable Object> values) {
  static ModelStruct random(Types.StructType type, Random random) {
    Map<Integer, @Nullable Object> values = new HashMap<>();
    type.fields().forEach(field -> values.put(field.fieldId(), randomValue(field.type(), random)));
    return new ModelStruct(values);
  }

  private static @Nullable Object randomValue(Type type, Random random) {
    if (random.nextInt(6) == 0) {
      return null;
    }
    if (type.isListType()) {
      return IntStream.range(0, random.nextInt(3))
          .mapToObj(_ -> randomValue(type.asListType().elementType(), random))
          .toList();
    }
    if (type.isMapType()) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = random.nextInt(3); i > 0; i--) {
        map.put(
            RandomValues.next(type.asMapType().keyType(), random),
            randomValue(type.asMapType().valueType(), random));
      }
      return map;
    }
    return type.isStructType()
        ? random(type.asStructType(), random)
        : RandomValues.next(type, random);
  }

  /** What a reader must give for this struct under a later or earlier type. */
  Row read(Types.StructType type) {
    List<@Nullable Object> read = new ArrayList<>();
    for (Types.NestedField field : type.fields()) {
      read.add(
          readValue(
              field.type(),
              values.containsKey(field.fieldId())
                  ? values.get(field.fieldId())
                  : field.initialDefault()));
    }
    return new Row(type.fields().stream().map(Types.NestedField::name).toList(), read);
  }

  ModelStruct with(int fieldId, Object value) {
    Map<Integer, @Nullable Object> changed = new HashMap<>(values);
    changed.put(fieldId, value);
    return new ModelStruct(changed);
  }

  private static @Nullable Object readValue(Type type, @Nullable Object value) {
    return switch (value) {
      case null -> null;
      case ModelStruct struct -> struct.read(type.asStructType());
      case List<?> list ->
          list.stream()
              .map(element -> readValue(type.asListType().elementType(), element))
              .toList();
      case Map<?, ?> map -> {
        Map<Object, @Nullable Object> read = new LinkedHashMap<>();
        map.forEach(
            (key, element) -> read.put(key, readValue(type.asMapType().valueType(), element)));
        yield read;
      }
      case Integer number when type.typeId() == Type.TypeID.LONG -> number.longValue();
      case Float number when type.typeId() == Type.TypeID.DOUBLE -> number.doubleValue();
      default -> value;
    };
  }
}
