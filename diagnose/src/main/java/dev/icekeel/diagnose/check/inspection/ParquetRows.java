package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import dev.icekeel.table.value.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Decodes every page of a Parquet file and verifies its checksum, which DuckDB does not. */
final class ParquetRows {
  private static final Set<String> CODECS =
      Set.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw");
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final BigInteger NANOS_PER_DAY = BigInteger.valueOf(86_400_000_000_000L);

  private ParquetRows() {}

  static void read(
      StoredFile file,
      ParquetFooter footer,
      List<ColumnMatch> wanted,
      NestedNulls nested,
      Consumer<@Nullable Value[]> sink)
      throws IOException {
    footer.codecs().stream()
        .filter(codec -> !CODECS.contains(codec))
        .findFirst()
        .ifPresent(
            codec -> {
              throw Damage.unsupported(
                      file.path(),
                      "is compressed with " + codec + ", whose pages Icekeel cannot verify")
                  .exception();
            });
    ParquetReadOptions options =
        ParquetReadOptions.builder(new HadoopParquetConfiguration(new Configuration(false)))
            .usePageChecksumVerification(true)
            .build();
    try (var reader = new ParquetFileReader(new Input(file), options)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      List<ColumnDescriptor> chosen =
          wanted.stream()
              .map(match -> schema.getColumnDescription(match.path().toArray(String[]::new)))
              .toList();
      Set<ColumnDescriptor> others = new HashSet<>(schema.getColumns());
      chosen.forEach(others::remove);
      Map<ColumnDescriptor, long[]> levels = new HashMap<>();
      Function<ColumnDescriptor, long[]> levelsOf =
          column ->
              levels.computeIfAbsent(column, _ -> new long[column.getMaxDefinitionLevel() + 1]);
      for (PageReadStore group = reader.readNextRowGroup();
          group != null;
          group = reader.readNextRowGroup()) {
        try (PageReadStore pages = group) {
          var store =
              new ColumnReadStoreImpl(
                  pages,
                  new DummyRecordConverter(schema).getRootConverter(),
                  schema,
                  reader.getFileMetaData().getCreatedBy());
          rows(
              pages.getRowCount(),
              chosen.stream().map(store::getColumnReader).toList(),
              chosen.stream().map(levelsOf).toList(),
              wanted,
              sink);
          others.forEach(
              column ->
                  drain(
                      store.getColumnReader(column),
                      levelsOf.apply(column),
                      pages.getPageReader(column).getTotalValueCount()));
        }
      }
      nested.addLevels(schema, levels);
    }
  }

  private static void rows(
      long count,
      List<ColumnReader> readers,
      List<long[]> levels,
      List<ColumnMatch> wanted,
      Consumer<@Nullable Value[]> sink) {
    @Nullable Value[] row = new Value[readers.size()];
    for (long done = 0; done < count; done++) {
      for (int i = 0; i < row.length; i++) {
        ColumnReader reader = readers.get(i);
        levels.get(i)[reader.getCurrentDefinitionLevel()]++;
        row[i] = hasValue(reader) ? value(reader, wanted.get(i)) : null;
        reader.consume();
      }
      sink.accept(row);
    }
  }

  private static void drain(ColumnReader reader, long[] levels, long count) {
    for (long done = 0; done < count; done++) {
      levels[reader.getCurrentDefinitionLevel()]++;
      if (hasValue(reader)) {
        reader.writeCurrentValueToConverter();
      }
      reader.consume();
    }
  }

  private static boolean hasValue(ColumnReader reader) {
    return reader.getCurrentDefinitionLevel() == reader.getDescriptor().getMaxDefinitionLevel();
  }

  private static Value value(ColumnReader reader, ColumnMatch match) {
    PrimitiveType stored = reader.getDescriptor().getPrimitiveType();
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN -> new Value.Bool(reader.getBoolean());
      case INT32 ->
          RowValues.ofCount(match, count(stored.getLogicalTypeAnnotation(), reader.getInteger()));
      case INT64 ->
          RowValues.ofCount(match, count(stored.getLogicalTypeAnnotation(), reader.getLong()));
      case FLOAT -> new Value.Float32(reader.getFloat());
      case DOUBLE -> new Value.Float64(reader.getDouble());
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          RowValues.ofBytes(match.column().type(), reader.getBinary().getBytes());
      case INT96 -> {
        ByteBuffer bytes =
            ByteBuffer.wrap(reader.getBinary().getBytes()).order(ByteOrder.LITTLE_ENDIAN);
        yield RowValues.ofNanos(
            match.column().type(),
            BigInteger.valueOf(bytes.getInt(8) - JULIAN_DAY_OF_1970)
                .multiply(NANOS_PER_DAY)
                .add(BigInteger.valueOf(bytes.getLong(0))));
      }
    };
  }

  private static long count(@Nullable LogicalTypeAnnotation logical, long stored) {
    return switch (logical) {
      case LogicalTypeAnnotation.IntLogicalTypeAnnotation integer
          when !integer.isSigned() && integer.getBitWidth() == 32 ->
          stored & 0xffff_ffffL;
      case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time
          when time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ->
          stored * 1000;
      case LogicalTypeAnnotation.TimeLogicalTypeAnnotation time
          when time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ->
          stored * 1000;
      case LogicalTypeAnnotation.TimeLogicalTypeAnnotation time
          when time.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS ->
          stored / 1000;
      case null, default -> stored;
    };
  }

  private record Input(StoredFile file) implements InputFile {
    @Override
    public long getLength() {
      return file.length();
    }

    @Override
    public SeekableInputStream newStream() {
      var bytes = new StoredInput(file).newStream();
      return new DelegatingSeekableInputStream(bytes) {
        @Override
        public long getPos() throws IOException {
          return bytes.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          bytes.seek(position);
        }
      };
    }

    @Override
    public String toString() {
      return FileNames.of(file.path());
    }
  }
}
