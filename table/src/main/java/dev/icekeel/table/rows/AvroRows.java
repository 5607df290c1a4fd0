package dev.icekeel.table.rows;

import dev.icekeel.table.avro.AvroBlocks;
import dev.icekeel.table.avro.AvroSchemas;
import dev.icekeel.table.value.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Reads the rows of an Avro file. */
final class AvroRows implements RowReader {
  private final RowFile file;
  private final List<Integer> positions;
  private final AvroBlocks blocks;
  private final PlainReader reader = new PlainReader();

  AvroRows(RowFile file, List<Integer> positions) {
    this.file = file;
    this.positions = positions;
    this.blocks = new AvroBlocks(file.stored());
    reader.setSchema(AvroSchemas.parse(file.stored().path(), blocks.container().schemaJson()));
  }

  @Override
  public @Nullable List<?> next() throws IOException {
    GenericRecord record = blocks.next(reader);
    return record == null
        ? null
        : positions.stream().map(i -> value(record.get(i), file.columns().get(i))).toList();
  }

  @Override
  public void close() {}

  private @Nullable Object value(@Nullable Object datum, FileColumn column) {
    if (datum == null) {
      return null;
    }
    return switch (column.shape()) {
      case FileColumn.Leaf leaf -> leaf(datum, leaf, column.name());
      case FileColumn.Struct struct -> fields((GenericRecord) datum, struct.fields());
      case FileColumn.ListOf list ->
          ((List<?>) datum).stream().map(each -> value(each, list.element())).toList();
      case FileColumn.MapOf map -> pairs(datum, map);
      case FileColumn.Foreign _ -> null;
    };
  }

  /** Avro's own maps have string keys; other maps are stored as lists of records. */
  private List<?> pairs(Object datum, FileColumn.MapOf map) {
    List<List<?>> pairs = new ArrayList<>();
    if (datum instanceof Map<?, ?> entries) {
      entries.forEach(
          (key, value) -> pairs.add(Arrays.asList(text(key), value(value, map.value()))));
    } else {
      for (Object pair : (List<?>) datum) {
        pairs.add(fields((GenericRecord) pair, List.of(map.key(), map.value())));
      }
    }
    return pairs;
  }

  private List<?> fields(GenericRecord record, List<FileColumn> fields) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> value(record.get(i), fields.get(i)))
        .toList();
  }

  private Object leaf(Object datum, FileColumn.Leaf leaf, String name) {
    return switch (leaf.type().typeId()) {
      case STRING -> text(datum);
      case BINARY, UUID -> bytes(datum);
      case DECIMAL ->
          new BigDecimal(new BigInteger(bytes(datum)), ((Types.DecimalType) leaf.type()).scale());
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NANO -> {
        long count = ((Number) datum).longValue();
        yield switch (leaf.encoding()) {
          case MILLIS -> file.micros(count, name);
          case NANOS -> Math.floorDiv(count, 1000);
          default -> count;
        };
      }
      case VARIANT ->
          List.of(
              bytes(((GenericRecord) datum).get("metadata")),
              bytes(((GenericRecord) datum).get("value")));
      default -> datum;
    };
  }

  private static Object text(Object datum) {
    return datum instanceof Utf8 stored
        ? LeafValues.text(Arrays.copyOf(stored.getBytes(), stored.getByteLength()))
        : datum.toString();
  }

  private static byte[] bytes(Object datum) {
    return datum instanceof GenericFixed fixed
        ? fixed.bytes()
        : Bytes.of((ByteBuffer) datum).toArray();
  }

  /** Keeps a map's order, and loads no class that a file's schema names. */
  private static final class PlainReader extends GenericDatumReader<GenericRecord> {
    PlainReader() {
      super(null, null, new GenericData().setFastReaderEnabled(false));
    }

    @Override
    protected Object newMap(@Nullable Object old, int size) {
      return new LinkedHashMap<>();
    }

    @Override
    protected Class<?> findStringClass(Schema schema) {
      return CharSequence.class;
    }
  }
}
