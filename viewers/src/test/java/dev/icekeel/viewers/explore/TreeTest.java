package dev.icekeel.viewers.explore;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.viewers.explore.node.DamageNode;
import dev.icekeel.viewers.explore.node.EarlierMetadataNode;
import dev.icekeel.viewers.explore.node.ManifestNode;
import dev.icekeel.viewers.session.Mark;
import dev.icekeel.viewers.session.Marks;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeTest extends ExploreTest {
  @TempDir Path folder;

  private TestTable threeCommits() {
    return TestTable.in(folder)
        .schema("id long, town string")
        .partitionBy("town")
        .create()
        .append(row(1, "Bern"), row(2, "Bern"))
        .append(row(10, "Graz"))
        .append(row(20, "Linz"));
  }

  @Test
  void opensDownToTheNewestFilesAndFoldsOlderSnapshots() {
    explore(threeCommits());
    assertThat(rows())
        .anyMatch(row -> row.matches("#3 \\d+ append"))
        .anyMatch(row -> row.matches("Linz .* added"))
        .contains("2 older snapshots", "Earlier metadata files")
        .noneMatch(row -> row.startsWith("Bern"));
  }

  @Test
  void keepsExpansionAndSelectionWhileTheyExist() {
    TestTable table = threeCommits();
    explore(table);
    openManifests();
    pick("Graz");
    travelTo(table.snapshotIds().get(1));
    assertThat(selected().appearance().text()).startsWith("Graz").endsWith("added");
    assertThat(rows())
        .contains("1 newer snapshot", "1 older snapshot")
        .anyMatch(row -> row.startsWith("Bern"));

    travelTo(table.snapshotIds().getFirst());
    assertThat(session.selection().get())
        .isEqualTo(new NodeAddress.OfSnapshot(table.snapshotIds().getFirst()));
    assertThat(texts()).contains("Snapshot #1");
  }

  @Test
  void followsAFileIntoARewrittenManifest() {
    TestTable table = threeCommits();
    long before = table.snapshotId();
    table.iceberg().rewriteManifests().clusterBy(_ -> "all").commit();
    explore(table);
    pick("Bern");
    travelTo(before);
    assertThat(selected().appearance().text()).startsWith("Bern");
    assertThat(selected().address().snapshot()).hasValue(before);
  }

  @Test
  void arrowsPreviewAnotherSnapshotAndEnterOrAClickTravels() {
    TestTable table = threeCommits();
    explore(table);
    open("2 older snapshots");
    type(KeyCode.DOWN);
    waitForText("Snapshot #2");
    assertThat(session.state().get().asOf()).isEqualTo(AsOf.NOW);
    type(KeyCode.ENTER);
    settle();
    assertThat(session.state().get().asOf())
        .isEqualTo(new AsOf.SnapshotId(table.snapshotIds().get(1)));
    pick("#1 ");
    assertThat(session.state().get().asOf())
        .isEqualTo(new AsOf.SnapshotId(table.snapshotIds().getFirst()));
  }

  @Test
  void linksRevealTheirRowAndBackReturns() {
    explore(threeCommits());
    pick("Linz");
    click("its manifest");
    assertThat(selected()).isInstanceOf(ManifestNode.class);
    interact(session::back);
    settle();
    assertThat(selected().appearance().text()).startsWith("Linz");
  }

  @Test
  void opensAnEarlierMetadataFile() {
    explore(threeCommits());
    open("Earlier metadata files");
    pick(EarlierMetadataNode.class::isInstance);
    click("Open this version");
    assertThat(sessions.openedMetadataFiles)
        .containsExactly(session.table().get().metadata().metadataLog().getLast().file());
  }

  @Test
  void aTruncatedManifestEndsInOneErrorRowAndSpoilsNoOther() {
    TestTable table = threeCommits();
    Damage.truncate(Damage.to(table).manifests().getFirst(), 30);
    explore(table);
    openManifests();
    assertThat(items()).filteredOn(item -> item.getValue() instanceof DamageNode).hasSize(1);
    assertThat(rows())
        .anyMatch(row -> row.startsWith("Bern"))
        .anyMatch(row -> row.startsWith("Graz"));
    pick(DamageNode.class::isInstance);
    assertThat(texts()).contains("Damaged file", "What to try");
  }

  @Test
  void aMissingFileIsNamedAndItsMarkClimbsToCollapsedRows() {
    TestTable table = threeCommits();
    table.dataFiles().forEach(file -> Damage.delete(table.pathOf(file.location())));
    explore(table);
    waitForText("missing");
    assertThat(marked("error")).isEmpty();
    pick("#3 ");
    type(KeyCode.LEFT);
    settle();
    assertThat(marked("error")).singleElement().asString().startsWith("#3 ");
  }

  @Test
  void theCheckersMarksClimbToFoldedSnapshots() {
    TestTable table = threeCommits();
    explore(table);
    interact(
        () ->
            session
                .marks()
                .set(
                    new Marks.Builder()
                        .node(
                            new NodeAddress.OfSnapshot(table.snapshotIds().getFirst()),
                            Mark.WARNING)
                        .build(0, 1)));
    settle();
    assertThat(marked("warning")).containsExactly("2 older snapshots");
  }

  @Test
  void foldsThousandsOfSnapshotsIntoPages() {
    TestTable table = threeCommits();
    Damage.to(table)
        .editMetadata(
            json -> {
              ArrayNode snapshots = json.withArray("snapshots");
              ObjectNode model = (ObjectNode) snapshots.get(2);
              for (int number = 4; number <= 2_500; number++) {
                snapshots.add(
                    model.deepCopy().put("snapshot-id", number).put("sequence-number", number));
              }
            });
    explore(table);
    open("2,497 newer snapshots");
    assertThat(rows()).containsSequence("#2500 to #1501", "#1500 to #501", "#500 to #4");
    interact(() -> session.goTo(new NodeAddress.OfSnapshot(1_200)));
    settle();
    assertThat(texts()).contains("Snapshot #1200", "#1200");
  }

  private List<String> marked(String severity) {
    return onFx(
        () ->
            lookup((Node node) -> severity.equals(node.getAccessibleText())).queryAll().stream()
                .map(
                    icon -> ((NameCell) icon.getParent().getParent()).getItem().appearance().text())
                .toList());
  }
}
