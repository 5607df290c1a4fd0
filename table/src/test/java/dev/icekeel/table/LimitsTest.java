package dev.icekeel.table;

import static dev.icekeel.sample.RawAvro.numbers;
import static dev.icekeel.sample.RawAvro.recordOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.icekeel.sample.RawAvro;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ManifestRecords;
import dev.icekeel.table.metadata.MetadataJson;
import dev.icekeel.table.rows.RowFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  @TempDir Path folder;

  @Test
  void eachLimitOfJsonIsNamed() throws IOException {
    assertThat(json("{\"a\":" + "[".repeat(400)))
        .endsWith("nests deeper than the limit of 400 levels");
    assertThat(json("{\"a\":\"" + "x".repeat(20_000_001) + "\"}"))
        .endsWith("the limit of 20,000,000 characters");
    assertThat(json("{\"a\":" + "1".repeat(1001) + "}")).endsWith("the limit of 1,000 characters");
    assertThat(json("{\"" + "k".repeat(60_000) + "\":1}"))
        .endsWith("the limit of 50,000 characters");
    assertThat(
            MetadataJson.read(
                    file(("{\"a\":" + "[".repeat(399) + "]".repeat(399) + "}").getBytes(UTF_8)))
                .damage())
        .isEmpty();
  }

  @Test
  void aManifestsSchemaIsHeldToADepthAndASize() throws IOException {
    assertThat(manifest(withType(RawAvro.arrays(40))))
        .endsWith("nests deeper than the limit of 32 levels");
    assertThat(manifest(withType("\"r\""))).endsWith("nests deeper than the limit of 32 levels");
    assertThat(manifest(withType(RawAvro.arrays(5000))))
        .endsWith("nests deeper than the limit of 1,000 levels");
    assertThat(manifest(withType(RawAvro.doubling(30)))).endsWith("the limit of 100,000 fields");
  }

  @Test
  void aManifestsValuesAndListsAreHeldToASize() throws IOException {
    assertThat(manifest(zerosAfter("\"string\"", Limits.VALUE_BYTES.value() + 1)))
        .contains("holds a value of more than the limit of");
    assertThat(manifest(zerosAfter(RawAvro.arrays(1), Limits.ITEMS.value() + 1)))
        .contains("holds a list of more than the limit of");
  }

  @Test
  void aDataFileIsNotTakenAtItsWord() throws IOException {
    assertThatThrownBy(() -> rows("\"string\"", 1, numbers(2_000_000_000, 7)))
        .hasMessageContaining("declares a value or list longer than the block");
    assertThatThrownBy(
            () -> rows("{\"type\":\"array\",\"items\":\"null\"}", 1, numbers(2_000_000_000, 0, 7)))
        .hasMessageContaining("declares a list of more than the limit of");
    assertThatThrownBy(() -> rows("\"null\"", Long.MAX_VALUE, numbers(7)))
        .hasMessageContaining("declares an Avro block of more than the limit of");
    assertThatThrownBy(() -> rows("\"null\"", 1, numbers(7, 8)))
        .hasMessageContaining("holds more than its 1 record");
    assertThat(rows("\"null\"", 2, numbers(7, 8))).containsExactly("7", "8");
  }

  @Test
  void aFileThatExhaustsMemoryIsBlamedByName() {
    assertThatThrownBy(() -> Limits.withinMemory("m.avro", () -> new long[Integer.MAX_VALUE]))
        .isInstanceOf(DamagedFileException.class)
        .hasMessageStartingWith("m.avro needs more than the limit of");
  }

  private static RawAvro withType(String type) {
    return new RawAvro(recordOf(type), "null").block(1, numbers(0, 0));
  }

  private static RawAvro zerosAfter(String type, int count) {
    var block = new ByteArrayOutputStream();
    block.writeBytes(Zstd.compress(numbers(count)));
    block.writeBytes(Zstd.compress(new byte[count + 2]));
    return new RawAvro(recordOf(type), "zstandard").block(1, block.toByteArray());
  }

  private List<String> rows(String type, long records, byte[] data) throws IOException {
    List<String> ids = new ArrayList<>();
    RowFile file =
        RowFile.open(file(new RawAvro(recordOf(type), "null").block(records, data).bytes()));
    file.forEach(
        file.positions(column -> column.name().equals("id")),
        Long.MAX_VALUE,
        row -> ids.add(row.getFirst().toString()));
    return ids;
  }

  private String json(String text) throws IOException {
    return beyondIcekeel(MetadataJson.read(file(text.getBytes(UTF_8))));
  }

  private String manifest(RawAvro avro) throws IOException {
    return beyondIcekeel(ManifestRecords.read(file(avro.bytes())));
  }

  private static String beyondIcekeel(Reading<?> reading) {
    Damage damage = reading.damage().orElseThrow();
    assertThat(damage.kind()).isEqualTo(Damage.Kind.UNSUPPORTED);
    return damage.detail();
  }

  private StoredFile file(byte[] bytes) throws IOException {
    Path path = Files.write(folder.resolve("file"), bytes);
    return LocalFile.open(path.toString(), path);
  }
}
