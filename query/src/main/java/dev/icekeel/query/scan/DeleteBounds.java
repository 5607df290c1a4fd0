package dev.icekeel.query.scan;

import dev.icekeel.query.file.FileSet;
import dev.icekeel.query.file.PartitionValues;
import dev.icekeel.query.file.ReadRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.CheapReading;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.scan.ScanPlanner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.MetadataColumns;

/**
 * Tests position delete files whose bounds say that they are for one data file, since the others
 * that such a file names would get their deleted rows back.
 */
public final class DeleteBounds {
  private DeleteBounds() {}

  /**
   * Starts to plan a scan in which no delete file is misplaced by false bounds, as far as it is
   * cheap to tell.
   */
  public static ScanPlanner planner(TableState state, Filter filter, StatementContext context) {
    var planner = new ScanPlanner(state, filter, context.progress());
    List<ManifestEntry> deletes = planner.deletesByBounds();
    if (!areWorthReading(state.table(), deletes, context.prunes())) {
      return planner;
    }
    List<ManifestEntry> withFalseBounds = withOtherPaths(state.table(), deletes, context.aside());
    for (ManifestEntry delete : withFalseBounds) {
      state.table().falseStatistics().foundIn(delete.path());
      context.noticeSkippedMatch(
          FileNames.of(delete.path())
              + " deletes from more data files than its bounds say. Icekeel applied it to them, but other engines show those rows.");
    }
    return withFalseBounds.isEmpty() ? planner : new ScanPlanner(state, filter, context.progress());
  }

  /** Whether to read such delete files for paths that their bounds rule out. */
  public static boolean areWorthReading(Table table, List<ManifestEntry> deletes, boolean prunes) {
    return !deletes.isEmpty()
        && (!prunes
            || CheapReading.allows(table, deletes.stream().map(ManifestEntry::file).toList()));
  }

  /** A file that cannot be read is left to the scan, which refuses if it needs the file. */
  private static List<ManifestEntry> withOtherPaths(
      Table table, List<ManifestEntry> deletes, StatementContext context) {
    var listed = new ListedFiles(table, context);
    var paths = new FileSet(ReadRequest.all(List.of(MetadataColumns.DELETE_FILE_PATH)), context);
    Function<ManifestEntry, Opened> open =
        delete ->
            new Opened(
                delete,
                paths.add(
                    PositionDeletes.withIds(listed.open(delete.file())), PartitionValues.NONE));
    List<ManifestEntry> withFalseBounds = new ArrayList<>();
    BisectingRetry.attempt(
        listed
            .each("Opening delete files", deletes, false, open)
            .flatMap(reading -> reading.decoded().stream())
            .toList(),
        opened ->
            context.forEach(
                "SELECT file, min(v0), max(v0) FROM ("
                    + paths.select(opened.stream().map(Opened::member).toList(), true)
                    + ") WHERE v0 IS NOT NULL GROUP BY file",
                row -> {
                  ManifestEntry delete = opened.get(row.getInt(1)).delete();
                  String target = delete.target().orElseThrow();
                  if (!target.equals(row.getString(2)) || !target.equals(row.getString(3))) {
                    withFalseBounds.add(delete);
                  }
                }));
    return withFalseBounds;
  }

  private record Opened(ManifestEntry delete, FileSet.Member member) {}
}
