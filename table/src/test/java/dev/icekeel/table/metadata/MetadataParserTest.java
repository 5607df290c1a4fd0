package dev.icekeel.table.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetadataParserTest {
  private static final String VERSION_ONE =
      """
      {"format-version": 1, "location": "s3://b/t", "last-updated-ms": 5, "last-column-id": 2,
       "schema": {"type": "struct", "fields": [{"id": 1, "name": "at", "required": false, "type": "date"}]},
       "partition-spec": [{"name": "at_month", "transform": "month", "source-id": 1},
                          {"name": "z", "transform": "zorder", "source-ids": [1, 2]}],
       "current-snapshot-id": 9007199254740993,
       "snapshots": [{"snapshot-id": 9007199254740993, "parent-snapshot-id": -1, "timestamp-ms": 5, "manifests": ["m.avro"]}]}
      """;

  @TempDir Path folder;

  @Test
  void readsTheOldestForms() throws IOException {
    TableMetadata metadata = read(VERSION_ONE.getBytes(UTF_8)).orRefuse();

    assertThat(metadata.invalidFields()).isEmpty();
    assertThat(metadata.defaultSpec().orElseThrow().fields())
        .extracting(PartitionField::id)
        .containsExactly(1000, 1001);
    assertThat(metadata.refs().get("main").snapshotId()).isEqualTo(9007199254740993L);
    assertThat(metadata.currentSnapshot().orElseThrow().parentId()).isEmpty();
    assertThat(metadata.currentSnapshot().orElseThrow().inlineManifests())
        .contains(List.of("m.avro"));
  }

  @Test
  void readsGzipWhateverTheNameAndWhatNotepadSaves() throws IOException {
    var gzip = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(gzip)) {
      out.write(VERSION_ONE.getBytes(UTF_8));
    }
    String notepad = "\uFEFF" + VERSION_ONE.replace("\n", "\r\n");

    for (byte[] bytes :
        List.of(
            gzip.toByteArray(),
            notepad.getBytes(UTF_8),
            notepad.getBytes(StandardCharsets.UTF_16LE))) {
      assertThat(read(bytes).orRefuse().location()).contains("s3://b/t");
    }
  }

  @Test
  void notesFlawsAndKeepsTheRest() throws IOException {
    TableMetadata metadata =
        read(VERSION_ONE
                .replace("\"date\"", "\"daet\"")
                .replace("\"last-column-id\": 2,", "")
                .getBytes(UTF_8))
            .orRefuse();

    assertThat(metadata.invalidFields())
        .extracting(InvalidField::where)
        .containsExactlyInAnyOrder("last-column-id", "schema");
    assertThat(metadata.currentSnapshot()).isPresent();
  }

  @Test
  void saysWhyAFileIsNotATable() throws IOException {
    assertThat(refusal("")).contains("is empty");
    assertThat(refusal(VERSION_ONE.substring(0, 120))).contains("is cut off", "line 2");
    assertThat(refusal("id,name\n1,a")).contains("is not valid JSON");
    assertThat(refusal("{\"name\": \"left-pad\"}")).contains("has no format-version");
    assertThat(refusal("{\"format-version\": \"2\"}")).contains("not a plain whole number");
    assertThat(refusal("{\"a\":".repeat(100_000))).contains("nests deeper than the limit");
  }

  private String refusal(String text) throws IOException {
    return read(text.getBytes(UTF_8)).damage().orElseThrow().message();
  }

  private Reading<TableMetadata> read(byte[] bytes) throws IOException {
    return MetadataParser.read(
        LocalFile.open(Files.write(folder.resolve("v1.metadata.json"), bytes)));
  }
}
