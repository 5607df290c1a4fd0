package dev.icekeel.viewers.search;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.diagnose.search.FileSearch;
import dev.icekeel.diagnose.search.SearchHit;
import dev.icekeel.diagnose.search.SearchTerms;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.TestSessions;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.Tasks;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchHitNavigationTest {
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

  private TableSession open() {
    return new TestSessions(new Tasks(Runnable::run, Runnable::run), folder).open(table.folder());
  }
}
