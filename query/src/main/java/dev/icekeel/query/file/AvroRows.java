package dev.icekeel.query.file;

import dev.icekeel.table.avro.AvroBlocks;
import dev.icekeel.table.avro.AvroContainer;
import dev.icekeel.table.avro.AvroSchemas;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Reads the rows of an Avro file. */
final class AvroRows {
  private AvroRows() {}

  static RowFile open(StoredFile file) {
    AvroContainer container = new AvroBlocks(file).container();
    Schema schema = AvroSchemas.parse(file.path(), container.schemaJson());
    try {
      long rows = container.blocks().stream().mapToLong(AvroContainer.Block::records).sum();
      return new RowFile(file, RowFile.Format.AVRO, AvroColumns.of(file.path(), schema), rows);
    } catch (Refusal | CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw Damage.corrupt(
              file.path(), "has an Avro schema that cannot be used: " + Refusal.reasonOf(e))
          .exception();
    }
  }

  static void read(RowFile file, List<Integer> needed, LoadedRows.Sink sink)
      throws IOException, SQLException {
    new AvroBlocks(file.stored())
        .forEach(
            new PlainReader(),
            record ->
                sink.accept(
                    needed.stream()
                        .map(i -> value(record.get(i), file.columns().get(i)))
                        .toList()));
  }

  private static @Nullable Object value(@Nullable Object datum, FileColumn column) {
    if (datum == null) {
      return null;
    }
    return switch (column.shape()) {
      case FileColumn.Leaf leaf -> leaf(datum, leaf);
      case FileColumn.Struct struct -> fields((GenericRecord) datum, struct.fields());
      case FileColumn.ListOf list ->
          ((List<?>) datum).stream().map(each -> value(each, list.element())).toList();
      case FileColumn.MapOf map when datum instanceof Map<?, ?> entries ->
          entries.entrySet().stream()
              .map(
                  entry ->
                      Arrays.asList(
                          entry.getKey().toString(), value(entry.getValue(), map.value())))
              .toList();
      case FileColumn.MapOf _ ->
          ((List<?>) datum)
              .stream().map(pair -> fields((GenericRecord) pair, column.children())).toList();
      case FileColumn.Foreign _ -> null;
    };
  }

  private static List<?> fields(GenericRecord record, List<FileColumn> fields) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> value(record.get(i), fields.get(i)))
        .toList();
  }

  private static Object leaf(Object datum, FileColumn.Leaf leaf) {
    return switch (leaf.type().typeId()) {
      case STRING -> datum.toString();
      case BINARY -> bytes(datum);
      case DECIMAL ->
          new BigDecimal(new BigInteger(bytes(datum)), ((Types.DecimalType) leaf.type()).scale());
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NANO -> ((Number) datum).longValue();
      case VARIANT ->
          List.of(
              bytes(((GenericRecord) datum).get("metadata")),
              bytes(((GenericRecord) datum).get("value")));
      default -> datum;
    };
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
      return String.class;
    }
  }
}
