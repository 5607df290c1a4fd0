package dev.icekeel.repair;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.icekeel.repair.plan.RepairOption;
import dev.icekeel.repair.plan.RowLoss;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Writes random histories, destroys some of their files, repairs them, and has Iceberg Java judge.
 * ICEKEEL_REPAIR_SEEDS sets how many.
 */
class RandomIncidentsTest {
  @TempDir Path folder;

  private final Set<String> destroyed = new HashSet<>();

  static LongStream seeds() {
    return LongStream.rangeClosed(
        1, Long.parseLong(System.getenv().getOrDefault("ICEKEEL_REPAIR_SEEDS", "6")));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void icebergReadsTheRowsLessTheStatedLossBeforeAndAfterAnExpiry(long seed) throws IOException {
    RandomTable written = RandomTable.write(folder.resolve("table"), seed);
    TestTable table = written.table();
    var random = new Random(new Random(seed).nextLong());
    if (random.nextInt(4) == 0) {
      table.iceberg().rewriteManifests().clusterBy(_ -> 0).commit();
    }
    boolean hasExpired = random.nextInt(4) == 0;
    if (hasExpired) {
      table
          .iceberg()
          .expireSnapshots()
          .expireOlderThan(Long.MAX_VALUE)
          .retainLast(1 + random.nextInt(4))
          .commit();
    }
    if (random.nextBoolean()) {
      table.append(
          written.current().rows().stream().limit(1).map(row -> row.with("id", -1L)).toList());
    }
    List<TestTable.StoredRow> before = table.storedRows();
    // Iceberg Java is the judge, so it must read the undamaged table rightly.
    assumeThat(
            before.stream()
                .map(TestTable.StoredRow::row)
                .filter(row -> row.getLong("id") != -1)
                .toList())
        .containsExactlyInAnyOrderElementsOf(written.current().rows());
    if (!before.isEmpty() && random.nextInt(3) == 0) {
      table.writeDataFiles(List.of(before.getFirst().row().with("id", -2L)));
    }
    int faults = random.nextInt(3) == 0 ? 2 : 1;
    List<List<String>> kinds = filesByKind(table);
    for (int i = 0; i < faults; i++) {
      destroyOneOf(kinds.get(random.nextInt(kinds.size())), table, random);
    }

    try (var incident = new Incident(table)) {
      Optional<RepairOption> safe = incident.plan.defaultOption();
      incident.plan.options().stream()
          .filter(option -> !safe.equals(Optional.of(option)))
          .forEach(incident::write);
      boolean losesNoFile = destroyed.stream().allMatch(path -> path.contains("/metadata/"));
      if (faults == 1
          && !hasExpired
          && losesNoFile
          && !destroyed.contains(
              table.iceberg().location() + "/metadata/" + table.metadataFile().getFileName())) {
        assertThat(safe.map(RepairOption::loss))
            .as("The loss for %s", destroyed)
            .contains(RowLoss.NONE);
      }
      if (safe.isEmpty()) {
        assertThat(incident.plan.hasNothingToRepair()).isFalse();
        assertThat(incident.plan.options())
            .allMatch(option -> !option.doubts().isEmpty() || !option.commitsUndone().isEmpty());
        return;
      }
      incident.apply(safe.get());
      List<TestTable.StoredRow> after = table.storedRows();
      assertLoss(before, after, safe.get());
      if (!hasExpired) {
        assertRowIds(before, after);
      }
    }
    assertSurvivesAppendAndExpiry(table, before);
  }

  private void assertLoss(
      List<TestTable.StoredRow> before, List<TestTable.StoredRow> after, RepairOption option) {
    List<Row> kept = after.stream().map(TestTable.StoredRow::row).toList();
    assertThat(kept).doesNotHaveDuplicates();
    assertThat(before.stream().map(TestTable.StoredRow::row)).containsAll(kept);
    List<TestTable.StoredRow> lost =
        before.stream().filter(stored -> !kept.contains(stored.row())).toList();
    assertThat((long) lost.size())
        .isBetween(option.loss().isExact() ? option.loss().rows() : 0, option.loss().rows());
    if (option.commitsUndone().isEmpty()
        && destroyed.stream().noneMatch(path -> path.contains("/metadata/"))) {
      assertThat(lost).allMatch(stored -> destroyed.contains(stored.dataFile()));
    }
  }

  /** Rows that come back from before the upgrade to version 3 had no ids then, and are left out. */
  private static void assertRowIds(
      List<TestTable.StoredRow> before, List<TestTable.StoredRow> after) {
    Map<Row, TestTable.StoredRow> old =
        before.stream().collect(Collectors.toMap(TestTable.StoredRow::row, stored -> stored));
    for (TestTable.StoredRow stored : after) {
      TestTable.StoredRow was = Objects.requireNonNull(old.get(stored.row()));
      if (was.rowId() != null
          && stored.rowId() != null
          && was.dataFile().equals(stored.dataFile())) {
        assertThat(stored.rowId()).isEqualTo(was.rowId());
      }
    }
  }

  private static void assertSurvivesAppendAndExpiry(
      TestTable table, List<TestTable.StoredRow> before) {
    List<Row> expected = new ArrayList<>(table.rows());
    List<Row> more = before.stream().limit(1).map(stored -> stored.row().with("id", -3L)).toList();
    table.append(more);
    expected.addAll(more);
    Incident.expireAll(table);
    assertThat(table.iceberg().snapshots()).hasSize(1);
    assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(table.storedRows().stream().map(TestTable.StoredRow::rowId).filter(Objects::nonNull))
        .doesNotHaveDuplicates();
  }

  private static List<List<String>> filesByKind(TestTable table) {
    var iceberg = table.iceberg();
    List<String> lists = new ArrayList<>();
    Set<String> manifests = new LinkedHashSet<>();
    for (var snapshot : iceberg.snapshots()) {
      lists.add(snapshot.manifestListLocation());
      snapshot.allManifests(iceberg.io()).forEach(manifest -> manifests.add(manifest.path()));
    }
    List<String> current =
        iceberg.currentSnapshot().allManifests(iceberg.io()).stream()
            .map(manifest -> manifest.path())
            .toList();
    List<String> data = table.dataFiles().stream().map(DataFile::location).toList();
    return Stream.of(
            lists,
            List.of(lists.getLast()),
            List.copyOf(manifests),
            current,
            current,
            data,
            data,
            table.deleteFiles().stream().map(DeleteFile::location).toList(),
            List.of(iceberg.location() + "/metadata/" + table.metadataFile().getFileName()))
        .filter(paths -> !paths.isEmpty())
        .toList();
  }

  private void destroyOneOf(List<String> paths, TestTable table, Random random) throws IOException {
    String path = paths.get(random.nextInt(paths.size()));
    Path file = table.pathOf(path);
    if (!destroyed.add(path)) {
      return;
    }
    // Without a catalog, nothing tells a deleted metadata file from a failed commit.
    if (path.endsWith(".json")) {
      Damage.truncate(file, 1 + random.nextInt((int) Files.size(file)));
    } else if (random.nextInt(4) == 0 && !path.endsWith(".puffin")) {
      Damage.truncate(file, 30);
    } else {
      Damage.delete(file);
    }
  }
}
