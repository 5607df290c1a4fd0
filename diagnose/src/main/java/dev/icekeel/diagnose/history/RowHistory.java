package dev.icekeel.diagnose.history;

import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.sql.Script;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Tokens;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.scan.Pruner;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;

/** Every stored copy of the rows that meet a condition, in all of a table's retained snapshots. */
public final class RowHistory {
  public static final int MOST_COPIES = 2000;

  private final Ledger ledger;
  private final Schema schema;
  private final List<ResultColumn> columns;
  private final List<RowCopy> copies;
  private final List<TrackedFile> searched;

  private RowHistory(
      Ledger ledger,
      Schema schema,
      List<ResultColumn> columns,
      List<RowCopy> copies,
      List<TrackedFile> searched) {
    this.ledger = ledger;
    this.schema = schema;
    this.columns = columns;
    this.copies = copies;
    this.searched = searched;
  }

  /**
   * Searches each data file of the table's history once.
   *
   * @param state gives the names of the columns
   * @param options whether files are pruned, and how much may be downloaded; damage never refuses
   */
  public static RowHistory of(
      QuerySession queries,
      TableState state,
      String predicate,
      QueryOptions options,
      Progress progress) {
    state.requireReadable();
    String condition = condition(predicate, state.schema());
    TableState wide = AllTimeSchema.of(state, state.schema());
    Filter filter = queries.filter(condition, wide, progress);
    var pruner =
        new Pruner(wide, options.prune() && !hasSubquery(condition) ? filter : Filter.none());
    var ledger = new Ledger(state.table(), progress);
    Map<String, TrackedFile> files = new LinkedHashMap<>();
    ledger
        .files(
            ManifestFile.Content.DATA,
            manifest -> pruner.judge(manifest).mayMatch(),
            file -> pruner.judge(file).mayMatch())
        .stream()
        .filter(file -> !file.listings.isEmpty())
        .forEach(file -> files.put(file.entry().file().path(), file));

    var reader =
        new SqlReader(
            queries,
            wide,
            new QueryOptions(options.prune(), true, options.downloadLimit(), options.cached()),
            ledger,
            progress);
    SqlReader.Rows found =
        reader.read(
            "SELECT _file, _pos, * FROM every_copy AS t WHERE ("
                + condition
                + "\n) LIMIT "
                + (MOST_COPIES + 1),
            Map.of("every_copy", SqlReader.everyRowOf(wide, files.values().stream())));
    if (found.rows().size() > MOST_COPIES) {
      throw new Refusal(
          "More than "
              + Quantities.count(MOST_COPIES)
              + " stored rows meet this condition. Narrow it to a key, as in id = 7.");
    }
    List<RowCopy> copies = new ArrayList<>();
    for (Row row : found.rows()) {
      RowPosition spot = RowPosition.of(row);
      copies.add(
          new RowCopy(
              ledger,
              Objects.requireNonNull(files.get(spot.path())),
              spot,
              new Row(row.cells().subList(2, row.cells().size()))));
    }
    copies.sort(
        Comparator.comparingInt((RowCopy copy) -> copy.stored.nextSetBit(0))
            .thenComparingLong(copy -> ScopeTests.age(copy.entry()))
            .thenComparing(RowCopy::path)
            .thenComparingLong(RowCopy::position));

    var trials = new DeleteEvaluator(reader, copies);
    copies.forEach(trials::judge);
    new RowEvents(ledger).tell(copies);
    copies.forEach(trials::findLeftBehind);
    return new RowHistory(
        ledger,
        state.schema(),
        found.columns().subList(2, found.columns().size()),
        List.copyOf(copies),
        List.copyOf(files.values()));
  }

  private static String condition(String predicate, Schema schema) {
    List<Span> statements = Script.statements(predicate);
    if (statements.size() != 1) {
      throw new Refusal("Give one condition, as it would follow WHERE, such as id = 7.");
    }
    if (schema.columns().stream()
        .anyMatch(column -> Set.of("_file", "_pos").contains(Sql.fold(column.name())))) {
      throw new Refusal(
          "This table has a column of its own named _file or _pos, which hides where its rows are stored.");
    }
    return statements.getFirst().of(predicate);
  }

  /** A subquery's filter could be taken for that of the rows themselves. */
  private static boolean hasSubquery(String condition) {
    var tokens = new Tokens(condition);
    return IntStream.range(1, tokens.size())
        .anyMatch(
            i ->
                tokens.get(i).is("select")
                    || (tokens.get(i).is("from") && tokens.get(i - 1).is("(")));
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  /** Oldest first. */
  public List<RowCopy> copies() {
    return copies;
  }

  public int filesSearched() {
    return searched.size();
  }

  /** What could not be read, and may hide copies or deletes. */
  public List<Damage> damage() {
    return List.copyOf(ledger.damage);
  }

  /** The snapshots in which a query finds one of the copies. */
  public SnapshotSet liveIn() {
    return ledger.setOf(SnapshotSet.union(copies.stream().map(copy -> copy.live)));
  }

  /** The snapshots that must expire before the last copy can leave storage. */
  public SnapshotSet storedIn() {
    return ledger.setOf(SnapshotSet.union(copies.stream().map(copy -> copy.stored)));
  }

  /** Says so if earlier snapshots have expired, whose files could not be searched. */
  public Optional<String> expiryNote() {
    BitSet orphans = new BitSet();
    IntStream.range(0, ledger.size())
        .filter(
            i ->
                ledger.snapshots.parentOf(ledger.snapshots.inOrder().get(i)).isEmpty()
                    && (ledger.snapshots.inOrder().get(i).parentId().isPresent()
                        || (i == 0 && ledger.snapshots.inOrder().get(i).sequenceNumber() > 1)))
        .forEach(orphans::set);
    return Optional.of(ledger.setOf(orphans))
        .filter(set -> !set.isEmpty())
        .map(
            set ->
                "Snapshots before "
                    + set.text()
                    + " have expired. Copies that only they held cannot be seen.");
  }

  /** The one thing to say of the rows in a snapshot. */
  public Conclusion conclusionIn(Optional<Snapshot> snapshot) {
    int at = snapshot.map(ledger.snapshots::indexOf).orElse(-1);
    Set<String> damaged = ledger.damage.stream().map(Damage::file).collect(Collectors.toSet());
    boolean whole =
        at < 0
            || (!ledger.unread.get(at)
                && copies.stream().noneMatch(copy -> copy.fateIn(snapshot) == RowCopy.Fate.UNKNOWN)
                && searched.stream()
                    .noneMatch(
                        file ->
                            file.timesListedIn(at) > 0
                                && damaged.contains(file.entry().file().path())));
    return new Conclusions(ledger, schema, copies, snapshot).draw(whole);
  }
}
