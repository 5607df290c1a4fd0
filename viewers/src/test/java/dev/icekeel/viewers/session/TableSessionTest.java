package dev.icekeel.viewers.session;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.TestSessions;
import dev.icekeel.viewers.task.Tasks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableSessionTest {
  @TempDir Path folder;
  private TestTable written;
  private TestSessions sessions;
  private TableSession session;
  private List<Long> ids;

  @BeforeEach
  void openThreeAppends() {
    written =
        TestTable.in(folder.resolve("t"))
            .schema("id long")
            .create()
            .append(row(1))
            .append(row(2))
            .append(row(3));
    ids = written.snapshotIds();
    sessions = new TestSessions(new Tasks(Runnable::run, Runnable::run), folder);
    session = sessions.open(written.folder());
  }

  @Test
  void aLinkMovesSnapshotNodeAndViewAsOneAndBackUndoesIt() {
    NodeAddress target = new NodeAddress.OfManifestList(ids.getFirst());
    List<NodeAddress> seenWithNewState = new ArrayList<>();
    session.showView(SnapshotView.QUERY);
    session.state().subscribe(() -> seenWithNewState.add(session.selection().get()));

    session.goTo(target);
    assertThat(seenWithNewState).containsExactly(target);
    assertThat(shown()).isEqualTo(ids.getFirst());
    assertThat(session.view().get()).isEqualTo(SnapshotView.EXPLORE);

    session.back();
    assertThat(session.state().get().asOf()).isEqualTo(AsOf.NOW);
    assertThat(session.view().get()).isEqualTo(SnapshotView.QUERY);
    session.forward();
    assertThat(session.selection().get()).isEqualTo(target);
  }

  @Test
  void travelCarriesTheSelectionAndIsUndoneInOneStep() {
    session.select(new NodeAddress.OfManifestList(ids.get(2)));
    session.previewAt(new AsOf.SnapshotId(ids.get(1)));
    assertThat(shown()).isEqualTo(ids.get(2));

    session.travelTo(new AsOf.SnapshotId(ids.get(1)));
    session.travelTo(new AsOf.SnapshotId(ids.get(0)));
    assertThat(session.selection().get()).isEqualTo(new NodeAddress.OfManifestList(ids.get(0)));
    session.back();
    assertThat(shown()).isEqualTo(ids.get(2));
    assertThat(session.canGoBack().get()).isFalse();
  }

  @Test
  void aNewCommitNeverMovesTheSelection() {
    written.append(row(4));
    session.refresh(session.loaded().get().reload(Progress.NONE));

    assertThat(session.table().get().metadata().snapshots().inOrder()).hasSize(4);
    assertThat(shown()).isEqualTo(ids.get(2));
  }

  @Test
  void aLinkToASnapshotThatIsGoneSaysSo() {
    session.goTo(new NodeAddress.OfSnapshot(42));

    assertThat(sessions.told).singleElement().asString().contains("42", "expired");
    assertThat(shown()).isEqualTo(ids.get(2));
  }

  @Test
  void aMarkClimbsAndShowsOnlyInMarkedSnapshots() {
    NodeAddress file = new NodeAddress.OfFile(2, "m.avro", 0, "a.parquet");
    Marks marks =
        new Marks.Builder()
            .node(file, Mark.ERROR)
            .node(new NodeAddress.OfSnapshot(3), Mark.ERROR)
            .build(1, 0);

    assertThat(marks.of(new NodeAddress.Root())).contains(Mark.ERROR);
    assertThat(marks.of(new NodeAddress.OfManifest(3, "m.avro"))).contains(Mark.ERROR);
    assertThat(marks.of(new NodeAddress.OfManifest(3, "other.avro"))).isEmpty();
    assertThat(marks.of(file.inSnapshot(1))).isEmpty();
  }

  private long shown() {
    return session.state().get().snapshot().orElseThrow().id();
  }
}
