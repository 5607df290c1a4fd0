package dev.icekeel.viewers.timeline;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.viewers.timeline.Stop.Status.BRANCH;
import static dev.icekeel.viewers.timeline.Stop.Status.MAIN;
import static dev.icekeel.viewers.timeline.Stop.Status.ROLLED_BACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Offset.offset;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.viewers.TestSessions;
import dev.icekeel.viewers.task.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineModelTest {
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void createTable() {
    table = TestTable.in(folder.resolve("t")).schema("id long").create();
  }

  @Test
  void branchesAndRollbacksLeaveTheMainLine() {
    long first = table.append(row(1)).snapshotId();
    table
        .onBranch("audit")
        .append(row(2))
        .onBranch("main")
        .append(row(3))
        .rollbackTo(first)
        .append(row(4));
    TimelineModel history = history(table.metadataFile());

    assertThat(history.stops())
        .extracting(Stop::status)
        .containsExactly(MAIN, BRANCH, ROLLED_BACK, MAIN, MAIN);
    assertThat(history.stops()).extracting(Stop::lane).containsExactly(0, 2, 1, 0, 0);
    assertThat(IntStream.range(0, 4).mapToObj(history::describeStatus))
        .containsExactly(
            "1 commit behind main", "on the branch audit", "rolled back", "the current snapshot");
  }

  @Test
  void aTagThatOutlivesItsDescendantsIsNotCalledRolledBack() {
    table
        .append(row(1))
        .tag("kept")
        .append(row(2))
        .append(row(3))
        .expire(table.snapshotIds().get(1));

    assertThat(history(table.metadataFile()).stops()).extracting(Stop::status).containsOnly(MAIN);
  }

  @Test
  void schemaChangesAreChipsAndTicks() {
    table
        .append(row(1))
        .alter(schema -> schema.addColumn("a", Types.LongType.get()))
        .append(row(2, 2))
        .alter(schema -> schema.renameColumn("a", "b"));
    TimelineModel history = history(table.metadataFile());

    assertThat(history.stops())
        .extracting(stop -> stop.badges().stream().map(Stop.Badge::text).toList())
        .containsExactly(List.of(), List.of("main", "schema 1"), List.of("schema 2"));
    assertThat(history.ticks()).extracting(TimelineModel.Tick::position).containsExactly(0.5, 1.5);
  }

  @Test
  void aCycleOfParentsStillHasAPicture() {
    List<Long> ids =
        table
            .append(row(1))
            .append(row(2))
            .append(row(3))
            .rollbackTo(table.snapshotIds().getFirst())
            .snapshotIds();
    Damage.to(table)
        .editSnapshot(ids.get(1), snapshot -> snapshot.put("parent-snapshot-id", ids.get(2)));

    assertThat(history(table.metadataFile()).stops())
        .extracting(Stop::lane)
        .containsExactly(0, 1, 1, 0);
  }

  @Test
  void zoomKeepsThePositionUnderThePointerAndStaysInBounds() {
    Random random = new Random(7);
    Viewport viewport = Viewport.all(50_001);
    for (int i = 0; i < 500; i++) {
      double fraction = random.nextDouble();
      double position = viewport.positionAt(fraction);
      assertThat(viewport.zoomed(2, position).positionAt(fraction))
          .isCloseTo(position, offset(1e-6));
      int stop = random.nextInt(50_001);
      viewport = viewport.zoomed(Math.pow(4, random.nextGaussian()), position).showing(stop);
      assertThat(viewport.fractionOf(stop)).isBetween(-1e-9, 1 + 1e-9);
      assertThat(viewport.first()).isNotNegative();
      assertThat(viewport.first() + viewport.span()).isLessThanOrEqualTo(50_000 + 1e-6);
    }
  }

  private TimelineModel history(Path metadataFile) {
    try (TestSessions sessions =
        new TestSessions(new Tasks(Runnable::run, Runnable::run), folder)) {
      return new TimelineModel(sessions.open(metadataFile).table().get());
    }
  }
}
