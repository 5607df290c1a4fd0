package dev.icekeel.diagnose.history;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.history.Conclusion.Kind;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QuerySession;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.TableBuilder;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.Table;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowHistoryTest {
  private static final QuerySession QUERIES = new QuerySession();

  @TempDir Path folder;
  private Table opened;

  @AfterAll
  static void stop() {
    QUERIES.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void followsARowThroughACompactionToItsDelete(int version) {
    TestTable table =
        towns()
            .formatVersion(version)
            .create()
            .append(row(1, "Bern"), row(2, "Graz"))
            .tag("first")
            .append(row(3, "Linz"))
            .compact()
            .deletePositions(where("id", 2))
            .deletePositions(where("id", 1));
    RowHistory history = history(table, "id = 2");

    assertThat(history.filesSearched()).isEqualTo(2);
    assertThat(history.copies())
        .extracting(RowHistoryTest::events)
        .containsExactly("ADDED #1, CARRIED_OUT #3", "CARRIED_IN #3, DELETED #4");
    assertThat(history.copies().getFirst().position()).isEqualTo(1);
    assertThat(history.index().order().label(history.liveIn())).isEqualTo("#1–#3");
    assertThat(history.index().refsTo(history.liveIn()))
        .extracting(SnapshotRef::name)
        .containsExactly("first");
    assertThat(history.index().order().label(history.storedIn())).isEqualTo("#1–#5");
    assertThat(now(history).text()).startsWith("Not live in #5. It was deleted by #4");
  }

  @Test
  void aFileCommittedTwiceIsBlamedEvenAfterACompaction() {
    TestTable table = towns().create().append(row(1, "Bern"));
    table.iceberg().newFastAppend().appendFile(table.dataFiles().getFirst()).commit();
    RowHistory history = history(table, "id = 1");
    assertThat(history.copies())
        .extracting(RowHistoryTest::events)
        .containsExactly("ADDED #1, ADDED_AGAIN #2");
    assertThat(now(history).kind()).isEqualTo(Kind.SAME_FILE_TWICE);

    DataFile both = table.writeDataFiles(List.of(row(1, "Bern"), row(1, "Bern"))).getFirst();
    table
        .iceberg()
        .newOverwrite()
        .overwriteByRowFilter(Expressions.alwaysTrue())
        .addFile(both)
        .commit();
    assertThat(table.rows()).hasSize(2);
    assertThat(now(history(table, "id = 1")).kind()).isEqualTo(Kind.SAME_FILE_TWICE);
  }

  @Test
  void duplicatesAreTracedToTheCommitsThatFirstWroteThem() {
    TestTable table = towns().create().append(row(1, "Bern")).append(row(1, "Bern"));
    assertThat(now(history(table, "id = 1")).kind()).isEqualTo(Kind.TWO_FILES);
    Conclusion compacted = now(history(table.compact(), "id = 1"));
    assertThat(compacted.kind()).isEqualTo(Kind.TWICE_IN_ONE_FILE);
    assertThat(compacted.text()).containsPattern("first written by #1.* and #2");
  }

  @Test
  void aMisspeltPathFailsThePathTest() {
    TestTable table =
        towns().recordedAt("file:///lake/t").create().append(row(1, "Bern"), row(2, "Graz"));
    DataFile file = table.dataFiles().getFirst();
    Damage.to(table).deletePositionAt(file, file.location().replace("/lake/", "/pond/"), 1);
    RowHistory history = history(table, "id = 2");
    assertThat(now(history).kind()).isEqualTo(Kind.MISSED_DELETE);
    assertThat(failures(history.copies().getFirst()))
        .containsExactly(
            "It names file:///pond/…, but the row is in file:///lake/…; the rest of the path is the same.");
    assertThat(now(history(table, "id = 1")).kind()).isEqualTo(Kind.ONE_ROW);
    assertThat(now(history(table.compact(), "id = 2")).kind()).isEqualTo(Kind.MISSED_DELETE);
  }

  @Test
  void anEqualityDeleteInAnotherPartitionFailsThePartitionTest() {
    TestTable table =
        towns()
            .partitionBy("town")
            .create()
            .append(row(1, "Bern"))
            .deleteEqualInPartition(List.of("id"), row(1, "Graz"));
    RowHistory history = history(table, "id = 1");
    assertThat(now(history).kind()).isEqualTo(Kind.MISSED_DELETE);
    assertThat(failures(history.copies().getFirst()))
        .containsExactly(
            "The delete has town=Graz (spec 0), and the data file has town=Bern (spec 0).");
  }

  @Test
  void anUpsertIsNoMiss() {
    TestTable table =
        towns()
            .identifiedBy("id")
            .create()
            .append(row(1, "Bern"))
            .upsert(List.of(row(1, "Graz")))
            .deleteEqual(List.of("id"), row(8), row(12));
    RowHistory history = history(table, "id = 1");
    assertThat(history.copies())
        .extracting(RowHistoryTest::events)
        .containsExactly("ADDED #1, DELETED #2", "ADDED #2");
    assertThat(failures(history.copies().getLast()))
        .containsExactly(
            "The delete's 2 is not above the data file's 2.",
            "The row has id = 1, which is not among its 2 keys (id 8 to 12).");
    assertThat(now(history).kind()).isEqualTo(Kind.ONE_ROW);
  }

  @Test
  void aDeleteByADroppedColumnStillRemoves() {
    TestTable table =
        towns()
            .create()
            .append(row(1, "Bern"))
            .deleteEqual(List.of("town"), row("Bern"))
            .alter(schema -> schema.deleteColumn("town"));
    assertThat(history(table, "id = 1").copies())
        .extracting(RowHistoryTest::events)
        .containsExactly("ADDED #1, DELETED #2");
  }

  @Test
  void aCompactionThatIgnoresADeleteIsBlamed() {
    TestTable table = towns().create().append(row(1, "Bern"));
    DataFile old = table.dataFiles().getFirst();
    DataFile rewritten = table.writeDataFiles(List.of(row(1, "Bern"))).getFirst();
    table
        .deleteEqual(List.of("id"), row(1))
        .iceberg()
        .newRewrite()
        .validateFromSnapshot(table.snapshotId())
        .deleteFile(old)
        .addFile(rewritten)
        .commit();
    assertThat(now(history(table, "id = 1")).text())
        .startsWith("A delete missed: the row had been deleted, but the compaction #3");
  }

  @Test
  void expiryEndsTheTrail() {
    TestTable table =
        towns()
            .create()
            .append(row(1, "Bern"))
            .append(row(2, "Graz"))
            .compact()
            .append(row(3, "Linz"));
    table.expire(table.snapshotIds().get(0), table.snapshotIds().get(1));
    RowHistory history = history(table, "id = 1");
    assertThat(history.copies())
        .extracting(RowHistoryTest::events)
        .containsExactly("COMPACTED_FROM_UNKNOWN #3");
    assertThat(history.expiryNote())
        .get()
        .asString()
        .startsWith("Snapshots before #3 have expired");
  }

  @Test
  void anUnreadableDeleteLeavesTheRowInDoubt() {
    TestTable table =
        towns().create().append(row(1, "Bern"), row(2, "Graz")).deletePositions(where("id", 1));
    Damage.to(table).delete(table.deleteFiles().getFirst());
    RowHistory history = history(table, "id = 1");
    assertThat(now(history).kind()).isEqualTo(Kind.UNKNOWN);
    assertThat(history.index().order().label(history.liveIn())).isEqualTo("#1");
    assertThat(history.damage()).hasSize(1);
  }

  @Test
  void aMissingDataFileIsNotTakenForAnAbsentRow() {
    TestTable table = towns().create().append(row(1, "Bern"));
    Damage.to(table).delete(table.dataFiles().getFirst());
    assertThat(now(history(table, "id = 1")).kind()).isEqualTo(Kind.UNKNOWN);
    assertThat(now(history(table, "id = 5")).kind()).isEqualTo(Kind.NOT_FOUND);
  }

  @Test
  void aSnapshotThatIsItsOwnAncestorStillAddedItsFile() {
    TestTable table =
        towns().create().append(row(1, "Bern"), row(2, "Graz")).deletePositions(where("id", 1));
    Damage.to(table)
        .editSnapshot(
            table.snapshotIds().getFirst(),
            json -> json.put("parent-snapshot-id", table.snapshotId()));
    assertThat(history(table, "id = 1").copies())
        .extracting(RowHistoryTest::events)
        .containsExactly("ADDED #1, DELETED #2");
  }

  @Test
  void aDeleteOfAFileThatWasCompactedAwayIsLeftBehind() {
    TestTable table = towns().create().append(row(1, "Bern"));
    DataFile old = table.dataFiles().getFirst();
    Damage.to(table.append(row(2, "Graz")).compact()).deletePositionAt(old, old.location(), 0);
    assertThat(now(history(table, "id = 1")).text())
        .contains("A delete missed: #4", "fails the path test");
    assertThat(now(history(table, "id = 2")).kind()).isEqualTo(Kind.ONE_ROW);
  }

  @Test
  void aPositionDeleteOlderThanItsFileFailsTheSequenceTest() {
    TestTable table =
        towns().create().append(row(1, "Bern"), row(2, "Graz")).deletePositions(where("id", 1));
    Damage.to(table)
        .editEntry(table.deleteFiles().getFirst(), entry -> entry.put("sequence_number", 0L));
    assertThat(failures(history(table, "id = 1").copies().getFirst()))
        .containsExactly("The delete's 0 is below the data file's 1.");
  }

  @Test
  void aSubqueryDoesNotPruneAndTooManyCopiesAreRefused() {
    TestTable table =
        towns()
            .create()
            .append(row(-1, "Bern"))
            .append(
                IntStream.rangeClosed(0, RowHistory.MOST_COPIES)
                    .mapToObj(id -> row(id, "Graz"))
                    .toList());
    assertThat(history(table, "id = (select -id from t where id = 1)").copies()).hasSize(1);
    assertThatThrownBy(() -> history(table, "town = 'Graz'"))
        .hasMessageContaining("More than 2,000");
  }

  @Test
  void aFileHasAHistoryToo() {
    TestTable table = towns().create().append(row(1, "Bern")).append(row(2, "Graz")).compact();
    ContentFile first = history(table, "id = 1").copies().getFirst().entry().file();
    FileHistory history = FileHistory.of(opened, first, Progress.NONE);
    assertThat(history.events())
        .extracting(event -> event.kind() + " " + event.commit().label())
        .containsExactly("ADDED #1", "REMOVED #3");
    assertThat(history.index().order().label(history.listedIn())).isEqualTo("#1–#2");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void theLiveCopiesOfEachSnapshotAreItsRows(long seed) {
    RandomTable random = RandomTable.write(folder, seed);
    RowHistory history = history(random.table(), "true");
    int id = history.columns().stream().map(column -> column.name()).toList().indexOf("id");
    assertThat(history.damage()).isEmpty();
    for (RandomTable.Version version : random.versions()) {
      Optional<Snapshot> snapshot = opened.metadata().snapshots().byId(version.snapshotId());
      if (snapshot.isPresent()) {
        assertThat(
                history.copies().stream()
                    .filter(copy -> copy.fateIn(snapshot) == RowCopy.Fate.LIVE)
                    .map(copy -> copy.values().get(id).text()))
            .containsExactlyInAnyOrderElementsOf(
                version.rows().stream().map(row -> String.valueOf(row.get("id"))).toList());
        assertThat(history.conclusionIn(snapshot).kind().isFault())
            .as(history.conclusionIn(snapshot).text())
            .isFalse();
      }
    }
  }

  private TableBuilder towns() {
    return TestTable.in(folder).schema("id long not null, town string");
  }

  private RowHistory history(TestTable table, String predicate) {
    try (Source source =
        Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE)) {
      opened = source.loadSelected(Progress.NONE).table();
      return new RowHistory(QUERIES, opened.now(), predicate, QueryOptions.DEFAULT, Progress.NONE);
    }
  }

  private Conclusion now(RowHistory history) {
    return history.conclusionIn(opened.now().snapshot());
  }

  private static String events(RowCopy copy) {
    return copy.events().stream()
        .map(event -> event.kind() + " " + event.commit().label())
        .collect(Collectors.joining(", "));
  }

  private static List<String> failures(RowCopy copy) {
    return copy.deletes().stream()
        .flatMap(evaluation -> evaluation.tests().stream())
        .filter(test -> test.failed())
        .map(test -> test.detail())
        .toList();
  }
}
