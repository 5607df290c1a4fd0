package dev.icekeel.diagnose.index;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage.Kind;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestFile.Content;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryIndexTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void eachSnapshotHoldsTheDataFilesThatIcebergPlans(long seed) throws IOException {
    TestTable written = RandomTable.write(folder, seed).table();
    HistoryIndex whole = readAll(written);
    List<FileEntries> entries = dataEntries(readLists(written));
    assertThat(whole.damage()).isEmpty();
    assertThat(whole.order().all()).isNotEmpty();
    for (Snapshot snapshot : whole.order().all()) {
      List<String> planned = new ArrayList<>();
      try (var tasks = written.iceberg().newScan().useSnapshot(snapshot.id()).planFiles()) {
        tasks.forEach(task -> planned.add(task.file().location()));
      }
      int position = whole.order().positionOf(snapshot);
      assertThat(whole.files())
          .filteredOn(file -> file.isData() && file.snapshots().contains(position))
          .extracting(KnownFile::path)
          .containsExactlyInAnyOrderElementsOf(planned);
      assertThat(entries)
          .filteredOn(file -> file.timesListedIn(position) == 1)
          .extracting(file -> file.entry().path())
          .containsExactlyInAnyOrderElementsOf(planned);
    }
  }

  @Test
  void aManifestIsNotReadUntilItIsAskedFor() {
    TestTable written = oneRow();
    Path first = Damage.to(written).manifests().getFirst();
    written.append(row(2));
    Damage.delete(first);
    HistoryIndex index = readLists(written);
    assertThat(index.entries(Content.DATA, manifest -> manifest.sequenceNumber() == 2, _ -> true))
        .hasSize(1);
    assertThat(index.isComplete()).isTrue();

    assertThat(dataEntries(index)).hasSize(1);
    assertThat(index.damage()).extracting(damage -> damage.kind()).containsExactly(Kind.MISSING);
    assertThat(index.isComplete(0) || index.isComplete(1)).isFalse();
    assertThat(index.incompleteDeletes()).isEmpty();
  }

  @Test
  void anEntryOfUnknownStatusLeavesItsSnapshotIncompleteHoweverItIsRead() {
    TestTable written = oneRow();
    Damage.to(written).editEntry(written.dataFiles().getFirst(), entry -> entry.put("status", 7));
    HistoryIndex lazy = readLists(written);
    assertThat(dataEntries(lazy)).isEmpty();
    for (HistoryIndex index : List.of(lazy, readAll(written))) {
      assertThat(index.isComplete()).isFalse();
      assertThat(index.damage())
          .extracting(damage -> damage.kind())
          .containsExactly(Kind.UNDEFINED);
    }
  }

  @Test
  void aListThatRepeatsAManifestHoldsItsFilesEachTime() {
    TestTable written = oneRow();
    Damage.to(written)
        .editManifestList(
            list -> list.records().addAll(Collections.nCopies(2, list.records().getFirst())));
    assertThat(dataEntries(readLists(written)).getFirst().timesListedIn(0)).isEqualTo(3);
  }

  @Test
  void eachSnapshotInheritsFromItsOwnList() {
    TestTable written = oneRow();
    String path = written.dataFiles().getFirst().location();
    written.append(row(2));
    Damage.to(written)
        .editManifestList(
            list -> list.records().forEach(manifest -> manifest.put("sequence_number", 2L)));
    HistoryIndex index = readLists(written);
    assertThat(
            index
                .entries(Content.DATA, _ -> true, file -> file.path().equals(path))
                .getFirst()
                .live())
        .extracting(
            entry ->
                entry.stored().sequenceNumber().orElseThrow()
                    + " in "
                    + index.order().label(entry.snapshots()))
        .containsExactly("2 in #2", "1 in #1");
  }

  private TestTable oneRow() {
    return TestTable.in(folder).schema("id long").create().append(row(1));
  }

  private static List<FileEntries> dataEntries(HistoryIndex index) {
    return index.entries(Content.DATA, _ -> true, _ -> true);
  }

  private static HistoryIndex readLists(TestTable written) {
    return HistoryIndex.ofLists(open(written), Progress.NONE);
  }

  private static HistoryIndex readAll(TestTable written) {
    Table table = open(written);
    var order = new SnapshotOrder(table.metadata().snapshots(), table.now().snapshot());
    var index = new HistoryIndex(table, order, Progress.NONE);
    index.readAll(
        new HistoryIndex.Observer() {
          @Override
          public void list(Snapshot snapshot, Reading<ManifestList> list) {}

          @Override
          public void manifest(
              KnownManifest known,
              Manifest manifest,
              ManifestTotals totals,
              List<KnownFile> live) {}

          @Override
          public void unreadable(KnownManifest known, dev.icekeel.table.io.Damage damage) {}

          @Override
          public void repeat(KnownFile earlier, KnownFile later) {}
        });
    return index;
  }

  private static Table open(TestTable written) {
    try (Source source =
        Source.open(SourceSpec.of(written.metadataFile().toString()), Progress.NONE)) {
      return source.loadSelected(Progress.NONE).table();
    }
  }
}
