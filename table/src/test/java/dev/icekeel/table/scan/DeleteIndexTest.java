package dev.icekeel.table.scan;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.Tables;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeleteIndexTest {
  @TempDir Path folder;

  @Test
  void anEqualityDeleteStaysInItsPartitionAndSparesNewerRows() {
    TestTable written =
        twoTowns().deleteEqualInPartition(List.of("id"), row(1, "Bern")).append(row(1, "Bern"));

    assertThat(plan(written).tasks())
        .extracting(
            task ->
                task.data().file().partition().briefText()
                    + " "
                    + task.data().dataSequenceNumber().orElseThrow().value()
                    + " "
                    + task.deletes().size())
        .containsExactlyInAnyOrder("Bern 1 1", "Graz 1 0", "Bern 3 0");
  }

  @Test
  void aLostDeleteManifestLeavesOutTheFilesThatItMayCover() {
    TestTable written = twoTowns().deletePositions(where("id", 2)).append(row(9, "Linz"));
    Damage.delete(Damage.to(written).manifests().getLast());

    ScanPlan plan = plan(written);

    assertThat(plan.damage()).hasSize(1);
    assertThat(plan.tasks())
        .extracting(task -> task.data().file().partition().briefText())
        .containsExactly("Linz");
  }

  @Test
  void aMissingSequenceNumberMattersOnlyWhereADeleteCouldApply() {
    TestTable written = twoTowns();
    var files = written.dataFiles();
    written.deleteEqualInPartition(List.of("id"), row(1, "Bern"));
    files.forEach(file -> Damage.to(written).editEntry(file, entry -> entry.put("status", 0)));

    ScanPlan plan = plan(written);

    assertThat(plan.damage())
        .singleElement()
        .matches(damage -> damage.message().contains("gives no sequence number"));
    assertThat(plan.tasks())
        .extracting(task -> task.data().file().partition().briefText())
        .containsExactly("Graz");
  }

  @Test
  void theFilesOfAnUpsertTableShareTheirDeletes() {
    TestTable written = TestTable.in(folder).schema("id long").create();
    for (int id = 0; id < 5; id++) {
      written.append(row(id)).deleteEqual(List.of("id"), row(id));
    }
    List<ScanTask> tasks = plan(written).tasks();

    assertThat(tasks).map(task -> task.deletes().size()).containsExactlyInAnyOrder(1, 2, 3, 4, 5);
    assertThat(tasks)
        .allMatch(task -> task.deletes().groups(FileContent.EQUALITY_DELETES).size() == 1);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2, 3})
  void aFileHasTheDeletesThatPassTheSpecificationsTestsOneByOne(long seed) {
    Table table = Tables.open(RandomTable.write(folder, seed).table());
    for (Snapshot snapshot : table.metadata().snapshots().listed()) {
      List<ManifestEntry> all = DeleteIndex.read(table, snapshot, Progress.NONE).all();
      List<ScanTask> tasks =
          ScanPlan.of(table.at(new AsOf.SnapshotId(snapshot.id())), Filter.none(), Progress.NONE)
              .tasks();
      List<ManifestEntry> union = ApplyingDeletes.union(tasks.stream().map(ScanTask::deletes));
      assertThat(union)
          .containsExactlyInAnyOrderElementsOf(
              tasks.stream().flatMap(task -> task.deletes().stream()).distinct().toList());
      for (ScanTask task : tasks) {
        List<ManifestEntry> expected = new ArrayList<>(all);
        expected.removeIf(delete -> DeleteScope.of(delete, task.data()) != DeleteScope.APPLIES);
        if (expected.stream().anyMatch(delete -> delete.file().isDeletionVector())) {
          expected.removeIf(delete -> DeleteScope.isSupersededByVector(delete.file()));
        }
        List<FileIdentity> identities = expected.stream().map(FileIdentity::of).toList();
        assertThat(task.deletes().stream().map(FileIdentity::of))
            .containsExactlyInAnyOrderElementsOf(identities);
        assertThat(union.stream().filter(task.deletes()::includes).map(FileIdentity::of))
            .containsExactlyInAnyOrderElementsOf(identities);
      }
    }
  }

  private TestTable twoTowns() {
    return TestTable.in(folder)
        .schema("id long, town string")
        .partitionBy("town")
        .create()
        .append(row(1, "Bern"), row(2, "Bern"), row(1, "Graz"));
  }

  private static ScanPlan plan(TestTable written) {
    return ScanPlan.of(Tables.open(written).now(), Filter.none(), Progress.NONE);
  }
}
