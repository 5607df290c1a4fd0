package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.history.Conclusion.Kind;
import dev.icekeel.diagnose.history.DeleteEvaluation.Outcome;
import dev.icekeel.query.result.Cell;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;

/** Picks the one verdict for a snapshot: the most particular cause that fits. */
final class Conclusions {
  private final Ledger ledger;
  private final Schema schema;
  private final List<RowCopy> copies;
  private final Optional<Snapshot> snapshot;
  private final int at;
  private final List<RowCopy> live;

  Conclusions(Ledger ledger, Schema schema, List<RowCopy> copies, Optional<Snapshot> snapshot) {
    this.ledger = ledger;
    this.schema = schema;
    this.copies = copies;
    this.snapshot = snapshot;
    at = snapshot.map(ledger.snapshots::indexOf).orElse(-1);
    live = copies.stream().filter(copy -> copy.fateIn(snapshot) == RowCopy.Fate.LIVE).toList();
  }

  Conclusion draw(boolean whole) {
    return Stream.of(
            live.stream().flatMap(copy -> listedTwice(copy).stream()),
            live.stream().flatMap(copy -> missed(copy).stream()),
            duplicates())
        .flatMap(found -> found)
        .findFirst()
        .orElseGet(
            () ->
                whole
                    ? sound()
                    : new Conclusion(
                        Kind.UNKNOWN,
                        "Cannot tell: part of "
                            + here()
                            + " cannot be read. In the rest, "
                            + Quantities.count(live.size(), "row")
                            + " surely "
                            + (live.size() == 1 ? "matches." : "match.")));
  }

  private Optional<Conclusion> listedTwice(RowCopy copy) {
    int times = copy.timesLiveIn(snapshot);
    return times < 2
        ? Optional.empty()
        : Optional.of(
            new Conclusion(
                Kind.SAME_FILE_TWICE,
                "The same file twice: "
                    + here()
                    + " lists the row's file "
                    + times
                    + " times. It was added by "
                    + additions(copy)
                    + "."));
  }

  private Optional<Conclusion> missed(RowCopy copy) {
    Optional<String> direct = copy.trialIn(at, Outcome.MISSES).map(Conclusions::describe);
    return direct
        .or(
            () ->
                Stream.concat(Stream.of(copy), copy.ancestors().stream())
                    .flatMap(each -> missedAtRewrite(each).stream())
                    .findFirst())
        .map(text -> new Conclusion(Kind.MISSED_DELETE, "A delete missed: " + text));
  }

  /** A rewrite can make a miss permanent, and drop the delete that shows it. */
  private Optional<String> missedAtRewrite(RowCopy copy) {
    Event first = copy.events.getFirst();
    if (first.kind() == Event.Kind.REVIVED) {
      return Optional.of(
          "the row had been deleted, but the compaction "
              + first.commit().text()
              + " wrote it again.");
    }
    return Optional.ofNullable(copy.source)
        .flatMap(
            source ->
                source.trialIn(ledger.parentOf(ledger.indexOf(first.commit())), Outcome.MISSES))
        .map(
            evaluation ->
                describe(evaluation)
                    + " Then "
                    + first.commit().label()
                    + " carried the row to a new file.");
  }

  private static String describe(DeleteEvaluation evaluation) {
    return evaluation.commit().text()
        + " wrote a delete for this row, which fails "
        + evaluation.tests().stream()
            .filter(DeleteEvaluation.Test::failed)
            .limit(1)
            .map(test -> "the " + test.name().toLowerCase(Locale.ROOT) + " test. " + test.detail())
            .collect(Collectors.joining());
  }

  private Stream<Conclusion> duplicates() {
    return live.stream()
        .collect(Collectors.groupingBy(this::identity, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(same -> same.size() > 1)
        .map(this::duplicate);
  }

  private Conclusion duplicate(List<RowCopy> same) {
    long files = same.stream().map(RowCopy::path).distinct().count();
    Optional<RowCopy> doubled =
        same.getFirst().ancestors().stream().filter(same.get(1).ancestors()::contains).findFirst();
    if (doubled.isPresent()) {
      return new Conclusion(
          Kind.SAME_FILE_TWICE,
          "The same file twice: the row's file was added by "
              + additions(doubled.get())
              + ", and a rewrite has since stored both copies.");
    }
    boolean spared =
        same.stream().map(RowCopy::addedIn).distinct().count() == 1
            && same.getFirst().deletes().stream()
                .anyMatch(
                    evaluation ->
                        evaluation.outcome() == Outcome.TOO_OLD
                            && evaluation.commit().equals(same.getFirst().addedIn()));
    return new Conclusion(
        files > 1 ? Kind.TWO_FILES : Kind.TWICE_IN_ONE_FILE,
        "Duplicates in "
            + (files == 1 ? "one file" : files == 2 ? "two files" : files + " files")
            + ": "
            + same.size()
            + " copies of one row are live in "
            + here()
            + ", first written by "
            + origins(same)
            + "."
            + (spared
                ? " That commit also deletes the key, but an equality delete spares rows with its own sequence number."
                : ""));
  }

  private Conclusion sound() {
    if (copies.isEmpty()) {
      return new Conclusion(
          Kind.NOT_FOUND,
          ledger.damage.isEmpty()
              ? "No file that was searched has such a row, live or deleted."
              : "No file that could be read has such a row.");
    } else if (live.isEmpty()) {
      return new Conclusion(Kind.NOT_LIVE, "Not live in " + here() + ". " + ending());
    }
    return live.size() == 1
        ? new Conclusion(
            Kind.ONE_ROW, "One live row in " + here() + ", written by " + origins(live) + ".")
        : new Conclusion(
            Kind.DIFFERENT_ROWS,
            Quantities.count(live.size())
                + " live rows in "
                + here()
                + ", no two alike, written by "
                + origins(live)
                + "."
                + (schema.identifierFieldIds().isEmpty()
                    ? " If the condition is a key, they are duplicates."
                    : ""));
  }

  /** The last thing that this snapshot's own line of commits did to the row. */
  private String ending() {
    Set<Snapshot> line = new HashSet<>(snapshot.map(ledger.snapshots::ancestry).orElse(List.of()));
    Optional<Event> last =
        copies.stream()
            .flatMap(
                copy ->
                    copy.events.stream()
                        .filter(
                            event ->
                                (event.kind() == Event.Kind.DELETED
                                        || event.kind() == Event.Kind.REMOVED)
                                    && event
                                        .commit()
                                        .snapshot()
                                        .map(line::contains)
                                        .orElse(
                                            event.kind() == Event.Kind.DELETED
                                                && at >= 0
                                                && copy.stored.get(at)))
                        .limit(1))
            .max(Comparator.comparingInt(event -> ledger.indexOf(event.commit())));
    return last.map(
            event ->
                (event.kind() == Event.Kind.DELETED
                        ? "It was deleted by "
                        : "Its file was removed by ")
                    + event.commit().text()
                    + ".")
        .orElseGet(
            () ->
                "It was written by "
                    + origins(copies)
                    + (line.stream()
                            .anyMatch(
                                each ->
                                    each.parentId().isPresent()
                                        && ledger.snapshots.parentOf(each).isEmpty())
                        ? ", and no retained commit leading here removed it."
                        : ", which is later, on another branch or rolled back."));
  }

  /** The identifier fields if the table has some, and otherwise the whole row. */
  private List<Cell> identity(RowCopy copy) {
    List<Cell> key =
        IntStream.range(0, schema.columns().size())
            .filter(i -> schema.identifierFieldIds().contains(schema.columns().get(i).fieldId()))
            .mapToObj(copy.values()::get)
            .toList();
    return !key.isEmpty() && key.size() == schema.identifierFieldIds().size()
        ? key
        : copy.values().cells();
  }

  private static String additions(RowCopy copy) {
    return copy.events.stream()
        .filter(
            event ->
                event.equals(copy.events.getFirst())
                    || event.kind() == Event.Kind.ADDED
                    || event.kind() == Event.Kind.ADDED_AGAIN)
        .map(event -> event.commit().text())
        .collect(Collectors.joining(" and again by "));
  }

  private static String origins(List<RowCopy> some) {
    List<String> commits =
        some.stream()
            .map(RowCopy::origin)
            .map(
                event ->
                    (event.kind() == Event.Kind.COMPACTED_FROM_UNKNOWN
                            ? "a commit before the compaction "
                            : "")
                        + event.commit().text())
            .distinct()
            .toList();
    return commits.size() > 3
        ? Quantities.count(commits.size(), "commit")
        : String.join(" and ", commits);
  }

  private String here() {
    return snapshot.map(ledger.snapshots::label).orElse("the table");
  }
}
