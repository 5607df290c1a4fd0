package dev.icekeel.table.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.io.LoadedFile;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroRecordsTest {
  private static final Schema SCHEMA =
      SchemaBuilder.record("r").fields().requiredString("text").endRecord();

  @TempDir Path folder;
  private final Random random = new Random(7);
  private final List<String> written = new ArrayList<>();
  private final Map<Integer, Integer> recordsByBlockEnd = new HashMap<>();

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
  void unevenBlocksGiveWhatWasWrittenUpToAnyCut(String codec) throws IOException {
    byte[] whole = unevenBlocks(codec);
    int header = recordsByBlockEnd.keySet().stream().min(Integer::compare).orElseThrow();
    int[] cuts =
        IntStream.concat(
                random.ints(40, header, whole.length),
                recordsByBlockEnd.keySet().stream()
                    .flatMapToInt(end -> IntStream.of(end - 17, end - 16, end - 1, end, end + 1)))
            .filter(cut -> cut >= header && cut <= whole.length)
            .toArray();

    for (int cut : cuts) {
      Path file = Files.write(folder.resolve("cut.avro"), Arrays.copyOf(whole, cut));
      Reading<AvroRecords> reading = AvroRecords.read(LoadedFile.withinLimit(LocalFile.open(file)));
      List<String> read = texts(reading.decoded().orElseThrow());

      assertThat(read).as("cut at %d", cut).isEqualTo(written.subList(0, read.size()));
      assertThat(reading.damage().isEmpty()).isEqualTo(recordsByBlockEnd.containsKey(cut));
      assertThat(read.size()).isGreaterThanOrEqualTo(recordsBefore(cut));
    }
  }

  /** The first block misleads any guess at how far the others inflate. */
  private byte[] unevenBlocks(String codec) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(SCHEMA))) {
      writer.setCodec(CodecFactory.fromString(codec)).create(SCHEMA, bytes);
      recordsByBlockEnd.put((int) writer.sync(), 0);
      for (int repeats : List.of(0, 3000, 1, 40, 9000, 2)) {
        for (int left = 1 + random.nextInt(5); left > 0; left--) {
          written.add(Integer.toString(random.nextInt(1000)).repeat(repeats));
          writer.append(new GenericRecordBuilder(SCHEMA).set("text", written.getLast()).build());
        }
        recordsByBlockEnd.put((int) writer.sync(), written.size());
      }
    }
    return bytes.toByteArray();
  }

  private int recordsBefore(int cut) {
    return recordsByBlockEnd.entrySet().stream()
        .filter(block -> block.getKey() <= cut)
        .mapToInt(Map.Entry::getValue)
        .max()
        .orElseThrow();
  }

  private static List<String> texts(AvroRecords records) {
    AvroShape text = records.shape().fields().getFirst();
    return IntStream.range(0, records.size())
        .mapToObj(record -> records.text(record, text).orElseThrow())
        .toList();
  }
}
