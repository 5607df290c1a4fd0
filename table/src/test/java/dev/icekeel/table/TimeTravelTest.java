package dev.icekeel.table;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.work.Refusal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeTravelTest {
  @TempDir Path folder;
  private TestTable written;
  private List<Long> ids;

  @BeforeEach
  void writeHistory() {
    written =
        TestTable.in(folder)
            .schema("id long")
            .create()
            .at("2026-03-01T00:00:00Z")
            .append(row(1))
            .tag("2026-09-09");
    long first = written.snapshotId();
    written
        .at("2026-03-02T00:00:00Z")
        .append(row(2))
        .at("2026-03-03T00:00:00Z")
        .rollbackTo(first)
        .at("2026-03-04T00:00:00Z")
        .onBranch("audit")
        .append(row(3))
        .alter(schema -> schema.renameColumn("id", "key"));
    ids = written.snapshotIds();
  }

  @Test
  void aTimeResolvesThroughTheLogPastRollbacksAndBranches() {
    assertThat(snapshotAt("2026-03-02 12:00")).isEqualTo(ids.get(1));
    assertThat(snapshotAt("2026-03-03 12:00")).isEqualTo(ids.get(0));
    assertThat(snapshotAt("2026-03-05")).isEqualTo(ids.get(0));
    assertThatThrownBy(() -> at("2026-02-01"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("starts at 2026-03-01");
  }

  @Test
  void aBranchHasTheCurrentSchemaAndATagOrIdItsOwn() {
    assertThat(at("now").schema().findColumnName(1)).isEqualTo("key");
    assertThat(at("audit").schema().findColumnName(1)).isEqualTo("key");
    assertThat(at("2026-09-09").schema().findColumnName(1)).isEqualTo("id");
    assertThat(at(ids.get(2).toString()).schema().findColumnName(1)).isEqualTo("id");
    assertThat(snapshotAt("#2")).isEqualTo(ids.get(1));
  }

  @Test
  void anAbsentCurrentSnapshotIsAnObstacleAndNotAnEmptyTable() {
    Damage.to(written).editMetadata(json -> json.put("current-snapshot-id", 77));

    assertThatThrownBy(at("now")::requireReadable)
        .hasMessageContaining("names 77 as the current snapshot");
    assertThat(at("audit").obstacle()).isEmpty();
  }

  @Test
  void aSnapshotIdBeyond64BitsIsAnObstacle() {
    Damage.to(written)
        .editMetadata(
            json ->
                json.put("current-snapshot-id", new BigInteger("9876543210123456789"))
                    .remove("refs"));

    assertThatThrownBy(at("now")::requireReadable).hasMessageContaining("not a 64-bit integer");
  }

  @Test
  void aSchemaWithARepeatedIdIsRefusedButTheRestOpens() {
    Damage.to(written)
        .editMetadata(
            json ->
                ((ArrayNode) json.at("/schemas/1/fields"))
                    .addObject()
                    .put("id", 1)
                    .put("name", "twin")
                    .put("required", false)
                    .put("type", "int"));

    assertThatThrownBy(at("now")::requireReadable)
        .hasMessageContaining("schemas[1] cannot be used");
    assertThat(at("#1").obstacle()).isEmpty();
  }

  @Test
  void versionFourOpensWithANoticeAndLaterOnesAreRefused() {
    Damage.to(written).editMetadata(json -> json.put("format-version", 4).put("next-row-id", 0));
    assertThat(at("now").notices()).singleElement().asString().contains("version 4");
    assertThat(at("now").manifestList().orRefuse().manifests()).hasSize(1);

    Damage.to(written).editMetadata(json -> json.put("format-version", 5));
    assertThatThrownBy(at("now")::requireReadable).hasMessageContaining("format version 5");
  }

  @Test
  void aParentCycleEnds() {
    Damage.to(written).editSnapshot(ids.get(0), json -> json.put("parent-snapshot-id", ids.get(1)));
    Snapshots snapshots = Tables.open(written).metadata().snapshots();

    assertThat(snapshots.ancestry(snapshots.byId(ids.get(1)).orElseThrow()))
        .extracting(Snapshot::id)
        .containsExactly(ids.get(1), ids.get(0));
  }

  private TableState at(String ref) {
    Table table = Tables.open(written);
    return table.at(AsOf.parse(ref, table.metadata()));
  }

  private long snapshotAt(String ref) {
    return at(ref).snapshot().orElseThrow().id();
  }
}
