package dev.icekeel.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.icekeel.query.engine.DuckDb;
import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.engine.SpillFolder;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each query holds well over twice the memory that its session has. */
class SpillTest {
  private static final int ROWS = 1_000_000;

  /** The table's two rows, spread to a million distinct ones of 250 bytes. */
  private static final String WIDE =
      "(select id + 2 * range as n, lpad((id + 2 * range)::varchar, 6, '0') || repeat('x', 244) as text from t, range("
          + ROWS / 2
          + "))";

  @TempDir Path folder;
  private int tables;
  private final AtomicLong freeBytes = new AtomicLong(8L << 30);
  private final CompletableFuture<Path> spill = new CompletableFuture<>();
  private final QuerySession session =
      new QuerySession(
          new Engines(
              path -> {
                spill.complete(path);
                return small(path);
              }));

  @AfterEach
  void theFolderGoesWithTheSession() {
    session.close();
    assertThat(spill.join().getParent()).doesNotExist();
  }

  @Test
  void aSortSpillsToAPrivateFolderOutsideTheTable() throws IOException {
    try (QueryResult result = run("select n from " + WIDE + " order by text desc")) {
      assertThat(Queries.lines(result.next(2, Progress.NONE))).containsExactly("999999", "999998");
      assertThat(spill.join()).isDirectory();
      assertThat(spill.join().startsWith(folder)).isFalse();
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        assertThat(
                PosixFilePermissions.toString(
                    Files.getPosixFilePermissions(spill.join().getParent())))
            .isEqualTo("rwx------");
      }
    }
  }

  @Test
  void aGroupingSpills() {
    assertThat(
            Queries.lines(
                run(
                    "select count(*), sum(n) from (select text, min(n) as n from "
                        + WIDE
                        + " group by text)")))
        .containsExactly("1000000|499999500000");
    assertThat(spill.join()).isDirectory();
  }

  @Test
  void aJoinSpills() {
    assertThat(
            Queries.lines(
                run(
                    "select count(*), sum(a.n) from "
                        + WIDE
                        + " a join "
                        + WIDE
                        + " b on a.text = b.text")))
        .containsExactly("1000000|499999500000");
    assertThat(spill.join()).isDirectory();
  }

  @Test
  void aResultThatTheGridSortsAndKeepsSpills() {
    try (QueryResult result = run("select n, text from " + WIDE);
        StoredRows rows = result.store(List.of(new SortKey(0, true)), Progress.NONE)) {
      assertThat(rows.size()).isEqualTo(ROWS);
      assertThat(Queries.lines(rows.rows(ROWS - 8, 1, Progress.NONE)))
          .containsExactly("7|000007" + "x".repeat(244));
      assertThat(spill.join()).isDirectory();
    }
  }

  @Test
  void whatCannotSpillIsRefusedAndTheSessionGoesOn() {
    assertThatThrownBy(() -> Queries.lines(run("select len(list(text)) from " + WIDE)))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("ran out of memory", "ICEKEEL_QUERY_MB")
        .hasMessageNotContaining("SET ");
    assertThat(Queries.lines(run("select 1"))).containsExactly("1");
  }

  @Test
  void spillingStopsBeforeTheDiskIsFullAndGoesOnOnceThereIsRoom() {
    String grouping = "select count(*) from (select distinct text from " + WIDE + ")";
    freeBytes.set(2 << 20);
    assertThatThrownBy(() -> Queries.lines(run(grouping)))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("stopped before it filled the disk", "java.io.tmpdir")
        .hasMessageNotContaining("PRAGMA");
    freeBytes.set(8L << 30);
    assertThat(Queries.lines(run(grouping))).containsExactly("1000000");
  }

  @Test
  void theRoomIsMeasuredOnTheFoldersDisk() throws IOException {
    assertThat(SpillFolder.at(folder.resolve("not yet made")).freeBytes().getAsLong())
        .isCloseTo(Files.getFileStore(folder).getUsableSpace(), withinPercentage(20));
  }

  /** Each thread needs memory of its own, so their number must not follow the machine's. */
  private DuckDb small(Path spill) {
    DuckDb database = DuckDb.forRunning(new SpillFolder(spill, freeBytes::get), "96MiB");
    try (DuckDbConnection connection = database.connect("UTC")) {
      connection.execute("SET threads = 1", Progress.NONE);
      return database;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private QueryResult run(String sql) {
    TestTable table =
        TestTable.in(folder.resolve("t" + tables++))
            .schema("id long")
            .create()
            .append(dev.icekeel.sample.Row.row(0), dev.icekeel.sample.Row.row(1));
    return session.run(
        sql, QueryScope.of(Queries.state(table)), QueryOptions.DEFAULT, Progress.NONE);
  }
}
