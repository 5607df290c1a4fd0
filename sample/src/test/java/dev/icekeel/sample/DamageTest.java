package dev.icekeel.sample;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageTest {
  @TempDir Path folder;
  private TestTable table;
  private DataFile file;

  @BeforeEach
  void write() {
    table = TestTable.in(folder).schema("id long").create().append(row(1), row(9));
    file = table.dataFiles().getFirst();
  }

  @Test
  void falseBoundsMisleadIcebergJava() {
    Damage.to(table).setBounds(file, "id", 1L, 2L);

    assertThat(LiveRows.tasks(reopened().newScan().filter(Expressions.equal("id", 9)))).isEmpty();
    assertThat(LiveRows.read(reopened().newScan())).hasSize(2);
  }

  @Test
  void anEditedManifestKeepsATrueLength() {
    Damage damage =
        Damage.to(table)
            .set(file, "record_count", 7L)
            .setMetric(file, "null_value_counts", "id", null);
    DataFile edited = LiveRows.tasks(reopened().newScan()).getFirst().file();

    assertThat(edited.recordCount()).isEqualTo(7);
    assertThat(edited.nullValueCounts()).isEmpty();
    assertThat(damage.manifests().getFirst())
        .hasSize(
            (Long)
                AvroFile.read(damage.manifestList()).records().getFirst().get("manifest_length"));
  }

  @Test
  void valuesFollowTheirFieldIdsIntoAnEditedSchema() {
    Damage damage = Damage.to(table);
    damage.editManifest(
        damage.manifests().getFirst(),
        avro -> {
          avro.removeField("column_sizes");
          avro.editSchema(json -> json.withObject("/fields/1").put("name", "renamed"));
        });

    assertThat(AvroFile.read(damage.manifests().getFirst()).records().getFirst().get("renamed"))
        .isEqualTo(table.snapshotId());
    assertThat(LiveRows.tasks(reopened().newScan()).getFirst().file().columnSizes()).isNull();
  }

  @Test
  void editsReachTheMetadataFile() {
    Damage.to(table)
        .editSnapshot(
            table.snapshotId(),
            snapshot -> snapshot.withObjectProperty("summary").put("total-records", "99"));

    assertThat(reopened().currentSnapshot().summary()).containsEntry("total-records", "99");
  }

  @Test
  void bytesAreCutAndFlipped() throws IOException {
    Path bytes = Files.write(folder.resolve("bytes"), new byte[] {1, 2, 3});
    Damage.truncate(bytes, 1);
    Damage.flip(bytes, -1);

    assertThat(bytes).hasBinaryContent(new byte[] {1, ~2});
  }

  private Table reopened() {
    return new BaseTable(
        new StaticTableOperations(table.metadataFile().toString(), table.iceberg().io()), "t");
  }
}
