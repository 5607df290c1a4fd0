package dev.icekeel.diagnose.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TableBuilder;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares every two snapshots of random histories, against the differences of lists of rows that
 * are kept in memory.
 */
class RandomChangesTest {
  @AutoClose private static final QuerySession SESSION = new QuerySession();

  private static final List<String> COLUMNS = List.of("id", "town", "score");
  private static final List<@Nullable String> TOWNS = Arrays.asList(null, "", "Bern", "Graz");
  private static final List<@Nullable Double> SCORES =
      Arrays.asList(null, Double.NaN, 0.0, -0.0, 1.5);

  /** What pairs two rows as an update. Only without it do ids, and so whole rows, repeat. */
  enum Pairing {
    NONE,
    IDENTIFIER,
    ROW_ID
  }

  private enum Step {
    APPEND,
    DELETE_POSITIONS,
    DELETE_EQUAL,
    UPDATE_ON_READ,
    UPDATE_ON_WRITE,
    COMPACT
  }

  private record Entry(long id, @Nullable String town, @Nullable Double score) {
    static Entry of(Row row) {
      return new Entry(row.getLong("id"), (String) row.get("town"), (Double) row.get("score"));
    }

    Row row() {
      return Row.row(id, town, score);
    }

    List<String> texts() {
      return List.of(
          Long.toString(id),
          town == null ? "NULL" : town,
          score == null ? "NULL" : score.toString());
    }
  }

  @TempDir Path folder;
  private long nextId;

  @ParameterizedTest
  @CsvSource({"NONE, 2, 1", "IDENTIFIER, 2, 3", "ROW_ID, 3, 5"})
  void theChangesAreThoseOfTheModel(Pairing pairing, int formatVersion, long seed) {
    var random = new Random(seed);
    TableBuilder builder =
        TestTable.in(folder)
            .schema("id long not null, town string, score double")
            .formatVersion(formatVersion);
    TestTable written =
        (pairing == Pairing.IDENTIFIER ? builder.identifiedBy("id") : builder).create();
    List<Step> steps = new ArrayList<>(List.of(Step.values()));
    steps.add(Step.DELETE_POSITIONS);
    Collections.shuffle(steps, random);
    steps.addFirst(Step.APPEND);

    Map<Long, List<Entry>> versions = new LinkedHashMap<>();
    List<Entry> rows = List.of();
    for (Step step : steps) {
      rows = commit(step, written, rows, pairing, random);
      versions.put(written.snapshotId(), rows);
    }

    try (Source source =
        Source.open(SourceSpec.of(written.metadataFile().toString()), Progress.NONE)) {
      Table table = source.loadSelected(Progress.NONE).table();
      versions.forEach(
          (from, before) ->
              versions.forEach(
                  (to, after) ->
                      assertThat(
                              actual(
                                  new RowChanges(
                                      table.at(new AsOf.SnapshotId(from)),
                                      table.at(new AsOf.SnapshotId(to)))))
                          .as(
                              "from %s to %s of %s",
                              written.snapshotIds().indexOf(from),
                              written.snapshotIds().indexOf(to),
                              steps)
                          .containsExactlyInAnyOrderElementsOf(expected(before, after, pairing))));
    }
  }

  private List<Entry> commit(
      Step step, TestTable table, List<Entry> rows, Pairing pairing, Random random) {
    Set<Long> ids = new HashSet<>();
    for (int i = 0; i < 3 && !rows.isEmpty(); i++) {
      ids.add(pick(rows, random).id());
    }
    Predicate<Row> filter = row -> ids.contains(row.getLong("id"));
    Double score = pick(SCORES, random);
    UnaryOperator<Entry> change =
        entry -> new Entry(entry.id(), entry.id() % 3 == 0 ? "Chur" : entry.town(), score);
    List<Entry> left = rows.stream().filter(entry -> !ids.contains(entry.id())).toList();
    List<Entry> updated =
        rows.stream().map(entry -> ids.contains(entry.id()) ? change.apply(entry) : entry).toList();
    return switch (step) {
      case APPEND -> {
        List<Entry> added =
            Stream.generate(
                    () ->
                        new Entry(
                            pairing == Pairing.NONE ? random.nextInt(25) : nextId++,
                            pick(TOWNS, random),
                            pick(SCORES, random)))
                .limit(200)
                .toList();
        table.append(added.stream().map(Entry::row).toList());
        yield Stream.concat(rows.stream(), added.stream()).toList();
      }
      case DELETE_POSITIONS -> {
        table.deletePositions(filter);
        yield left;
      }
      case DELETE_EQUAL -> {
        table.deleteEqual(List.of("id"), ids.stream().map(Row::row).toArray(Row[]::new));
        yield left;
      }
      case UPDATE_ON_READ -> {
        table.updateMergeOnRead(filter, row -> apply(change, row));
        yield updated;
      }
      case UPDATE_ON_WRITE -> {
        table.updateCopyOnWrite(filter, row -> apply(change, row));
        yield updated;
      }
      case COMPACT -> {
        table.compact();
        yield rows;
      }
    };
  }

  private static Row apply(UnaryOperator<Entry> change, Row row) {
    Entry changed = change.apply(Entry.of(row));
    return row.with("town", changed.town()).with("score", changed.score());
  }

  private static <T extends @Nullable Object> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  /** One line for each insert and delete, and one for both rows of an update. */
  private static List<String> expected(List<Entry> before, List<Entry> after, Pairing pairing) {
    List<Entry> gone = new ArrayList<>(before);
    List<Entry> come = new ArrayList<>();
    for (Entry entry : after) {
      if (!gone.remove(entry)) {
        come.add(entry);
      }
    }
    List<String> lines = new ArrayList<>();
    for (Entry old : gone) {
      Optional<Entry> now =
          come.stream()
              .filter(entry -> pairing != Pairing.NONE && entry.id() == old.id())
              .findFirst();
      if (now.isEmpty()) {
        lines.add("delete " + old.texts());
      } else {
        come.remove(now.get());
        List<String> changed =
            IntStream.range(0, 3)
                .filter(i -> !old.texts().get(i).equals(now.get().texts().get(i)))
                .mapToObj(COLUMNS::get)
                .toList();
        lines.add(
            "update_before "
                + old.texts()
                + changed
                + "update_after "
                + now.get().texts()
                + changed);
      }
    }
    come.forEach(entry -> lines.add("insert " + entry.texts()));
    return lines;
  }

  private static List<String> actual(RowChanges changes) {
    List<String> lines = new ArrayList<>();
    try (QueryResult result =
        SESSION.run(
            "SELECT *, _changed_columns FROM c",
            QueryScope.of(changes.to()).with("c", changes),
            QueryOptions.DEFAULT,
            Progress.NONE)) {
      result.forEachRow(
          Progress.NONE,
          row -> {
            List<String> texts = row.cells().stream().map(Cell::text).toList();
            String changed =
                row.get(4) instanceof Cell.ListOf(List<Cell> names)
                    ? names.stream().map(Cell::text).toList().toString()
                    : "";
            String earlier = texts.getFirst().equals("update_after") ? lines.removeLast() : "";
            lines.add(earlier + texts.getFirst() + " " + texts.subList(1, 4) + changed);
          });
    }
    return lines;
  }
}
