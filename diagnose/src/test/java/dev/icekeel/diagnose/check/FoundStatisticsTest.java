package dev.icekeel.diagnose.check;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.inspection.CheckOptions;
import dev.icekeel.diagnose.history.RowCopy;
import dev.icekeel.diagnose.history.RowHistory;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QuerySession;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.FalseStatistics;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoundStatisticsTest {
  @TempDir Path folder;

  private TestTable withFalseBounds() {
    TestTable table =
        TestTable.in(folder).schema("n long").create().append(row(10), row(300)).append(row(5));
    Damage.to(table).setBounds(table.dataFiles().getFirst(), "n", 10L, 20L);
    return table;
  }

  @Test
  void aFindingReachesTheScansOfTheTableEvenAfterARefresh() {
    TestTable table = withFalseBounds();
    try (Source source =
        Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE)) {
      LoadedTable loaded = source.loadSelected(Progress.NONE);
      new Checker(loaded, AsOf.NOW, new CheckOptions(Instant.now(), List.of()), Progress.NONE)
          .check(Depth.FOOTERS);

      FalseStatistics found = loaded.reload(Progress.NONE).table().falseStatistics();
      assertThat(table.dataFiles())
          .map(file -> found.areIn(file.location()))
          .containsExactly(true, false);
    }
  }

  @Test
  void rowHistoryFindsACopyThatTheBoundsRuleOut() {
    TestTable table = withFalseBounds();
    try (var session = new QuerySession();
        Source source =
            Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE)) {
      var history =
          new RowHistory(
              session,
              source.loadSelected(Progress.NONE).table().now(),
              "n = 300",
              QueryOptions.DEFAULT,
              Progress.NONE);

      assertThat(history.copies())
          .map(RowCopy::path)
          .containsExactly(table.dataFiles().getFirst().location());
      assertThat(history.notices()).singleElement().asString().contains("other engines skip");
    }
  }
}
