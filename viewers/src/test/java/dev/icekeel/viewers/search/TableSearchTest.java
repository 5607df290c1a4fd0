package dev.icekeel.viewers.search;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.diagnose.search.FileSearch;
import dev.icekeel.diagnose.search.MetadataSearch;
import dev.icekeel.diagnose.search.SearchHit;
import dev.icekeel.diagnose.search.SearchTerms;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.TestSessions;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableSearchTest {
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void createTable() {
    table =
        TestTable.in(folder.resolve("t"))
            .schema("id long, town string")
            .partitionBy("town")
            .recordedAt("s3://lake/t")
            .create()
            .append(row(1, "Bern"));
  }

  @Test
  void aStackTraceLeadsToAFileThatOnlyAnOlderSnapshotHas() {
    String path = table.dataFiles().getFirst().location();
    long first = table.snapshotId();
    table.append(row(2, "Bern")).compact().append(row(3, "Graz"));
    TableSession session = open();

    SearchTerms trace =
        new SearchTerms(
            "NotFoundException: Location does not exist: "
                + path.replace("s3:", "s3a:")
                + ". at org.apache.iceberg.Reader.open(Reader.java:12)");
    List<SearchHit> hits = FileSearch.find(session.state().get(), trace, Progress.NONE).hits();
    assertThat(hits).hasSize(1);
    session.goTo(((SearchHit.ToNode) hits.getFirst().target()).address());
    assertThat(session.selection().get())
        .isInstanceOfSatisfying(
            NodeAddress.OfFile.class, file -> assertThat(file.path()).isEqualTo(path));
    assertThat(session.state().get().snapshot().orElseThrow().id())
        .isIn(first, table.snapshotIds().get(1));
  }

  @Test
  void wordsFindAPartitionsFilesAndUnreadableManifestsAreCounted() {
    Path manifestOfBern = Damage.to(table).manifests().getFirst();
    table.append(row(2, "Graz"));
    Damage.delete(manifestOfBern);

    FileSearch.Result result =
        FileSearch.find(open().state().get(), new SearchTerms("graz"), Progress.NONE);
    assertThat(result.hits()).extracting(SearchHit::detail).containsExactly("town=Graz · in #2");
    assertThat(result.unreadable()).isEqualTo(1);
  }

  @Test
  void aSnapshotIsFoundByItsWritersApplicationIdLabelOrId() {
    long second =
        table
            .summary(Map.of("spark.app.id", "application_1767_0042"))
            .append(row(2, "Graz"))
            .snapshotId();
    table.summary(Map.of("spark.app.id", "application_1767_0043")).append(row(3, "Graz"));
    TableSession session = open();

    for (String text :
        List.of(
            "application_1767_0042",
            "INFO Submitted application_1767_0042 (state: RUNNING)",
            "#2",
            "Cannot find snapshot " + second + ".")) {
      assertThat(MetadataSearch.find(session.table().get(), new SearchTerms(text)))
          .as(text)
          .singleElement()
          .extracting(SearchHit::title)
          .asString()
          .startsWith("#2 append");
    }
  }

  @Test
  void aStackTraceLeadsToADamagedMetadataFile() {
    Path newest = table.append(row(2, "Graz")).metadataFile();
    Damage.truncate(newest, 30);
    TableSession session = open();

    SearchTerms trace =
        new SearchTerms("Failed to read file: s3://lake/t/metadata/" + newest.getFileName());
    assertThat(MetadataSearch.find(session.loaded().get(), session.table().get(), trace))
        .extracting(SearchHit::detail)
        .containsExactly("the current metadata file, which cannot be read");
  }

  private TableSession open() {
    return new TestSessions(new Tasks(Runnable::run, Runnable::run), folder).open(table.folder());
  }
}
