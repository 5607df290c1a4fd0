package dev.icekeel.table.file.puffin;

import static dev.icekeel.sample.Row.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.MemoryFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PuffinFileTest {
  @Test
  void readsEstimatesFromTheFooterAndFromTheSketches(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder)
            .schema("id long, town string, same int")
            .create()
            .append(row(1, "Bern", 0), row(2, "Bern", 0), row(3, "Graz", 0))
            .analyze();
    StoredFile file =
        MemoryFile.of(table.pathOf(table.iceberg().statisticsFiles().getFirst().path()));

    PuffinFile puffin = PuffinFile.read(file).orRefuse();

    assertThat(puffin.blobs())
        .map(b -> b.distinctValues().orElseThrow())
        .containsExactly(3L, 2L, 1L);
    assertThat(puffin.blobs())
        .map(blob -> ThetaSketch.estimate(PuffinFile.content(file, blob).orRefuse()).orElseThrow())
        .containsExactly(3L, 2L, 1L);
    assertThat(PuffinLayout.of(puffin, file.length()))
        .map(FilePart::name)
        .containsExactly("Magic", "Blob 0", "Blob 1", "Blob 2", "Footer");
  }

  @Test
  void scalesASampledSketchByItsTheta() {
    ByteBuffer sketch = ByteBuffer.allocate(40).order(ByteOrder.LITTLE_ENDIAN);
    sketch.put(0, new byte[] {3, 3, 3}).putInt(8, 2).putLong(16, 1L << 60);

    assertThat(ThetaSketch.estimate(sketch)).hasValue(16);
    assertThat(ThetaSketch.estimate(sketch.limit(32))).isEmpty();
  }

  @Test
  void decompressesAnLz4FooterAndBlob() throws IOException {
    StoredFile file = puffinWithLz4("hello", 4);

    Blob blob = PuffinFile.read(file).orRefuse().blobs().getFirst();

    assertThat(blob.snapshotId()).hasValue(9007199254740993L);
    assertThat(UTF_8.decode(PuffinFile.content(file, blob).orRefuse()).toString())
        .isEqualTo("hello");
  }

  @Test
  void stillListsABlobThatLiesOutsideTheFile() throws IOException {
    Reading<PuffinFile> reading = PuffinFile.read(puffinWithLz4("hello", Long.MAX_VALUE));

    assertThat(reading.decoded().orElseThrow().blobs()).hasSize(1);
    assertThat(reading.damage().orElseThrow().detail()).contains("offset " + Long.MAX_VALUE);
  }

  private static StoredFile puffinWithLz4(String content, long offset) throws IOException {
    byte[] magic = "PFA1".getBytes(UTF_8);
    byte[] blob = lz4(content);
    byte[] footer =
        lz4(
            """
            {"blobs": [{"type": "greeting", "fields": [1], "snapshot-id": 9007199254740993,
             "sequence-number": 1, "offset": %s, "length": %s, "compression-codec": "lz4"}]}
            """
                .formatted(offset, blob.length));
    byte[] bytes = new byte[20 + blob.length + footer.length];
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(magic)
        .put(blob)
        .put(magic)
        .put(footer)
        .putInt(footer.length)
        .putInt(1)
        .put(magic);
    return new MemoryFile("lz4.puffin", bytes);
  }

  private static byte[] lz4(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var output = new FramedLZ4CompressorOutputStream(bytes)) {
      output.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
