package dev.icekeel.viewers.explore;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.FileNode;
import dev.icekeel.viewers.explore.node.ManifestNode;
import dev.icekeel.viewers.explore.node.SnapshotNode;
import dev.icekeel.viewers.theme.NodeKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectorsTest extends ExploreTest {
  @TempDir Path folder;

  @Test
  void everyTabOfEveryInspectorOpensOnTheSampleLake() {
    List<String> visited = new ArrayList<>();
    explore("shop.orders");
    tour(
        place -> {
          visited.add(place);
          assertThat(texts())
              .as(place)
              .noneMatch(text -> text.contains("did not expect") || text.endsWith(" failed"));
        });
    assertThat(visited)
        .anyMatch(place -> place.startsWith("StatisticsNode"))
        .anyMatch(place -> place.contains("EQUALITY_DELETES"));
  }

  @Test
  void aSnapshotListsWhatItAddedAndRemovedAndLinksToTheRemovedFile() {
    TestTable table =
        TestTable.in(folder)
            .schema("id long")
            .create()
            .append(row(1), row(2))
            .deleteCopyOnWrite(where("id", 1));
    explore(table);
    pick("#2 ");
    assertThat(texts()).containsSubsequence("Change", "added", "removed");
    clickOn(lookup(".inspector-table .hyperlink").nth(1).<Node>query());
    settle();
    assertThat(selected().address().snapshot()).hasValue(table.snapshotIds().getFirst());
    assertThat(selected().appearance().rows()).isEqualTo("2");
  }

  @Test
  void aManifestDecodesItsPartitionRangeAndMarksInheritedNumbers() {
    explore(
        TestTable.in(folder)
            .schema("day date")
            .partitionBy("month(day)")
            .create()
            .append(row("1969-12-31"), row("2026-04-02")));
    pick(ManifestNode.class::isInstance);
    assertThat(texts()).contains("1969-12 to 2026-04").containsSequence("added", "1", "inherited");
  }

  @Test
  void searchesTheRawJson() {
    explore("shop.orders");
    tab("JSON");
    clickOn("#json-search").write("Q1_CLOSE");
    waitForText("1 of 1");
    settle();
    assertThat(
            lookup(".json-lines").<ListView<String>>query().getSelectionModel().getSelectedItem())
        .contains("\"q1_close\": {");
  }

  @Test
  void listsFlawsAndSaysThatATableIsEncrypted() {
    TestTable table = TestTable.in(folder).schema("id long").create();
    Damage.to(table)
        .editMetadata(
            json ->
                json.put("last-column-id", "many")
                    .withObject("properties")
                    .put("encryption.key-id", "k"));
    explore(table);
    waitForText("This table is encrypted");
    tab("Invalid fields");
    assertThat(texts()).contains("last-column-id");
  }

  @Test
  void fieldsExplainThemselvesFromTheKeyboardAndLinkToTheSpecification() {
    explore("shop.products");
    pickFile(NodeKind.DATA_FILE);
    type(KeyCode.F1);
    assertThat(lookup(Term.LOWER_BOUND.sentence()).tryQuery()).isPresent();
    type(KeyCode.ENTER);
    assertThat(sessions.openedUrls)
        .containsExactly("https://iceberg.apache.org/spec/#data-file-fields");
  }

  @Test
  void anEntryOfUnknownStatusIsListedAndEveryViewOfItSaysSo() {
    TestTable table = TestTable.in(folder).schema("id long").create().append(row(1));
    Damage.to(table).editEntry(table.dataFiles().getFirst(), entry -> entry.put("status", 7));
    explore(table);

    assertThat(rows())
        .anyMatch(row -> row.endsWith("parquet status 7"))
        .anyMatch(row -> row.startsWith("The file has an entry with status 7"));
    pick(node -> node instanceof FileNode);
    waitForText("m0.avro has an entry with status 7");
    pick(node -> node instanceof ManifestNode);
    waitForText("This may be incomplete");
    assertThat(texts()).contains("unknown");
    pick(node -> node instanceof SnapshotNode);
    waitForText("This may be incomplete");
    assertThat(texts()).doesNotContain("This commit added and removed no files.");
    filter("id > 0");
    waitForText("more unreadable");
  }
}
