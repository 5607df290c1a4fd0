package dev.icekeel.repair;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.finding.Severity;
import dev.icekeel.repair.plan.RepairOption;
import dev.icekeel.repair.plan.RowLoss;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a repair may take for proven, and how the repaired table reads afterwards. */
class RepairEvidenceTest {
  @TempDir Path folder;

  private TestTable table(int version) {
    return TestTable.in(folder.resolve("t")).schema("id long").formatVersion(version).create();
  }

  private static List<Long> ids(TestTable table) {
    return table.rows().stream().map(row -> row.getLong("id")).sorted().toList();
  }

  private static void repair(TestTable table) throws IOException {
    try (var incident = new Incident(table)) {
      incident.applyDefault();
    }
  }

  private static void assertHasNoDefault(TestTable table) {
    try (var incident = new Incident(table)) {
      assertThat(incident.plan.options()).isNotEmpty();
      assertThat(incident.plan.defaultId()).isEmpty();
    }
  }

  private static List<Severity> severities(TestTable table, Rule... rules) {
    try (var incident = new Incident(table)) {
      return incident.plan.report().findings().stream()
          .filter(finding -> rules.length == 0 || List.of(rules).contains(finding.rule()))
          .map(Finding::severity)
          .toList();
    }
  }

  @Test
  void filesOfAnotherBranchsLostManifestStayOutOfMain() throws IOException {
    TestTable table = table(2).append(row(1)).property("commit.manifest.min-count-to-merge", "2");
    table.iceberg().manageSnapshots().createBranch("audit").commit();
    DataFile audited = table.writeDataFiles(List.of(row(2))).getFirst();
    table.iceberg().newAppend().appendFile(audited).toBranch("audit").commit();
    var merged = table.iceberg().snapshot("audit").allManifests(table.iceberg().io());
    assertThat(merged).hasSize(1);
    table.deleteCopyOnWrite(where("id", 1)).append(row(3)).append(row(4));
    Damage.delete(table.pathOf(merged.getFirst().path()));
    Damage.to(table).delete(audited).editMetadata(json -> json.put("last-column-id", 0));
    repair(table);
    assertThat(ids(table)).containsExactly(3L, 4L);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void twoLostManifestsOfLikeCommitsAreFoundTogether(int version) throws IOException {
    TestTable table =
        table(version)
            .format(FileFormat.AVRO)
            .append(row(1))
            .append(row(2))
            .append(row(3))
            .append(row(4));
    Damage.to(table).manifests().subList(1, 3).forEach(Damage::delete);
    try (var incident = new Incident(table)) {
      RepairOption option = incident.applyDefault().option();
      assertThat(option.id()).isEqualTo("rebuild");
      assertThat(option.loss()).isEqualTo(RowLoss.NONE);
    }
    Incident.expireAll(table.append(row(5)));
    assertThat(ids(table)).containsExactly(1L, 2L, 3L, 4L, 5L);
  }

  @Test
  void likeCommitsAreNotFoundTogetherBesideAFailedJob() {
    TestTable table = table(2).format(FileFormat.AVRO).append(row(1)).append(row(2));
    table.writeDataFiles(List.of(row(9)));
    Damage.to(table).manifests().forEach(Damage::delete);
    assertHasNoDefault(table);
  }

  @Test
  void likeCommitsAreNotFoundTogetherAcrossAnEqualityDelete() {
    TestTable table =
        table(2)
            .format(FileFormat.AVRO)
            .append(row(1))
            .deleteEqual(List.of("id"), row(1L))
            .append(row(2));
    table
        .iceberg()
        .currentSnapshot()
        .dataManifests(table.iceberg().io())
        .forEach(manifest -> Damage.delete(table.pathOf(manifest.path())));
    assertHasNoDefault(table);
  }

  @Test
  void aLaterTwinDoesNotStandInForAFileThatIsGone() throws IOException {
    TestTable table = table(2).format(FileFormat.AVRO).append(row(1));
    Instant committed = Instant.ofEpochMilli(table.iceberg().currentSnapshot().timestampMillis());
    DataFile twin = table.writeDataFiles(List.of(row(9))).getFirst();
    Path manifest = Damage.to(table).manifests().getFirst();
    Path list = Damage.to(table).delete(table.dataFiles().getFirst()).manifestList();
    Damage.delete(manifest);
    Files.setLastModifiedTime(list, FileTime.from(committed));
    Files.setLastModifiedTime(
        table.pathOf(twin.location()), FileTime.from(committed.plusSeconds(3600)));
    assertHasNoDefault(table);
  }

  @Test
  void aManifestWhoseFilesMayLieOutsideTheFolderIsNotDroppedUnasked() {
    TestTable table =
        table(2).append(row(1)).property("write.data.path", folder.resolve("elsewhere").toString());
    Path manifest = Damage.to(table).manifests().getFirst();
    Damage.to(table).delete(table.dataFiles().getFirst());
    Damage.delete(manifest);
    assertHasNoDefault(table);
  }

  @Test
  void aLostRollbackDoesNotBringItsRowsBackUnasked() {
    TestTable table = table(2).append(row(1));
    long first = table.snapshotId();
    table.append(row(2)).rollbackTo(first);
    Damage.editBytes(table.metadataFile(), _ -> new byte[0]);
    assertHasNoDefault(table);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aRecoveredCompactionIsAReplace(int version) throws IOException {
    TestTable table = table(version).append(row(1), row(2)).append(row(3));
    if (version > 1) {
      table.deletePositions(where("id", 1));
    }
    Damage.editBytes(table.compact().metadataFile(), _ -> new byte[0]);
    repair(table);
    assertThat(table.iceberg().currentSnapshot().operation()).isEqualTo("replace");
    assertThat(severities(table)).isSubsetOf(Severity.ADVICE);
  }

  @Test
  void aRecoveredUpdateIsAnOverwrite() throws IOException {
    TestTable table =
        table(2)
            .append(row(1), row(2))
            .updateCopyOnWrite(where("id", 1), row -> row.with("id", 7L));
    Damage.editBytes(table.metadataFile(), _ -> new byte[0]);
    repair(table);
    assertThat(table.iceberg().currentSnapshot().operation()).isEqualTo("overwrite");
    assertThat(ids(table)).containsExactly(2L, 7L);
  }

  @Test
  void aDropIsCountedAndLeavesOnlyAdviceUnlessATagNeedsTheFile() throws IOException {
    TestTable table = table(2).append(row(1), row(2));
    DataFile lost = table.dataFiles().getFirst();
    long first = table.snapshotId();
    Damage.to(table.append(row(3))).delete(lost);
    repair(table);
    assertThat(table.iceberg().currentSnapshot().summary())
        .containsEntry("deleted-data-files", "1")
        .containsEntry("deleted-records", "2")
        .containsEntry("removed-files-size", Long.toString(lost.fileSizeInBytes()));
    assertThat(severities(table)).isSubsetOf(Severity.ADVICE);
    assertThat(severities(table, Rule.MISSING_FILE)).containsExactly(Severity.ADVICE);
    table.iceberg().manageSnapshots().createTag("kept", first).commit();
    assertThat(severities(table, Rule.MISSING_FILE)).containsExactly(Severity.WARNING);
  }

  @Test
  void summariesThatTookOverAWrongSizeAreCorrectedWithIt() throws IOException {
    TestTable table = table(2).append(row(1));
    DataFile file = table.writeDataFiles(List.of(row(2))).getFirst();
    table
        .iceberg()
        .newFastAppend()
        .appendFile(
            DataFiles.builder(table.iceberg().spec())
                .copy(file)
                .withFileSizeInBytes(file.fileSizeInBytes() + 7)
                .build())
        .commit();
    repair(table.append(row(3)));
    long size = table.dataFiles().stream().mapToLong(DataFile::fileSizeInBytes).sum();
    assertThat(table.iceberg().currentSnapshot().summary())
        .containsEntry("total-files-size", Long.toString(size));
    assertThat(severities(table)).isSubsetOf(Severity.ADVICE);
    assertThat(ids(table)).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aCutGzipMetadataFileIsRebuilt() throws IOException {
    TestTable table =
        table(2).property("write.metadata.compression-codec", "gzip").append(row(1)).append(row(2));
    Damage.truncate(table.metadataFile(), 40);
    repair(table);
    Incident.expireAll(table.append(row(3)));
    assertThat(ids(table)).containsExactly(1L, 2L, 3L);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aTaggedListAndItsManifestComeBackInMidHistory(int version) throws IOException {
    TestTable table =
        table(version).format(FileFormat.ORC).append(row(1)).append(row(2), row(3)).tag("kept");
    Path manifest = Damage.to(table).manifests().getFirst();
    Path list = Damage.to(table).manifestList();
    table.append(row(4));
    Damage.delete(manifest);
    Damage.delete(list);
    repair(table);
    assertThat(severities(table)).isSubsetOf(Severity.ADVICE);
    Incident.expireAll(table.append(row(5)));
    assertThat(ids(table)).containsExactly(1L, 2L, 3L, 4L, 5L);
    assertThat(table.rowsAt(table.iceberg().snapshot("kept").snapshotId())).hasSize(3);
  }
}
