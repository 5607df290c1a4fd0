package dev.icekeel.table.scan;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.Tables;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
