package dev.icekeel.diagnose.search;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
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
  void wordsFindAPartitionsFilesAndUnreadableManifestsAreCounted() {
    Path manifestOfBern = Damage.to(table).manifests().getFirst();
    table.append(row(2, "Graz"));
    Damage.delete(manifestOfBern);

    FileSearch.Result result =
        FileSearch.find(open().table().now(), new SearchTerms("graz"), Progress.NONE);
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
    LoadedTable loaded = open();

    for (String text :
        List.of(
            "application_1767_0042",
            "INFO Submitted application_1767_0042 (state: RUNNING)",
            "#2",
            "Cannot find snapshot " + second + ".")) {
      assertThat(MetadataSearch.find(loaded.table(), new SearchTerms(text)))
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
    LoadedTable loaded = open();

    SearchTerms trace =
        new SearchTerms("Failed to read file: s3://lake/t/metadata/" + newest.getFileName());
    assertThat(MetadataSearch.find(loaded, loaded.readableTable().orElseThrow(), trace))
        .extracting(SearchHit::detail)
        .containsExactly("the current metadata file, which cannot be read");
  }

  private LoadedTable open() {
    try (Source source = Source.open(SourceSpec.of(table.folder().toString()), Progress.NONE)) {
      return source.loadSelected(Progress.NONE);
    }
  }
}
