package dev.icekeel.query.scan;

import dev.icekeel.query.file.FileSet;
import dev.icekeel.query.file.PartitionValues;
import dev.icekeel.query.file.ReadRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.rows.FieldIds;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.scan.DeleteScope;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Deletion vectors and position delete files, as one table of deleted rows. A row is a single
 * number made of its file's index and its position, which is the cheapest key to join on.
 */
final class PositionDeletes {
  private static final List<Types.NestedField> COLUMNS =
      List.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);
  private static final int POSITION_BITS = 37;
  private static final String ROW = "(r.file << " + POSITION_BITS + ") + r.pos";

  private final DeleteFiles deleteFiles;
  private final StatementContext context;
  private final FileSet contents;

  PositionDeletes(DeleteFiles deleteFiles, StatementContext context) {
    this.deleteFiles = deleteFiles;
    this.context = context;
    this.contents = new FileSet(ReadRequest.all(COLUMNS), context);
  }

  void open(List<ScanFile> files) {
    deleteFiles.open(
        DeleteFiles.of(files, FileContent.POSITION_DELETES),
        (_, file) -> contents.add(withIds(file), PartitionValues.NONE));
  }

  /** The specification fixes the columns' names too, so a file without ids can be read. */
  static RowFile withIds(RowFile file) {
    RowFile numbered = FieldIds.ofPositionDeletes(file);
    for (Types.NestedField column : COLUMNS) {
      if (!numbered.holds(column.fieldId())) {
        throw Damage.corrupt(
                file.stored().path(),
                "is listed as position deletes, but has no column " + column.name())
            .exception();
      }
    }
    return numbered;
  }

  /** How many of the files' rows are deleted. */
  long count(List<ScanFile> files) throws SQLException {
    long[] count = {files.stream().mapToLong(ScanFile::rowsInVector).sum()};
    Optional<String> listed = selectFromFiles(files, false);
    if (listed.isPresent()) {
      context.forEach(
          "SELECT count(DISTINCT deleted) FROM (" + listed.get() + ")",
          row -> count[0] += row.getLong(1));
    }
    return count[0];
  }

  /** Adds each file's deleted positions to the builder with its index. */
  void addTo(List<DeletionVector.Builder> deleted, List<ScanFile> files) throws SQLException {
    for (int i = 0; i < files.size(); i++) {
      context.progress().checkCancelled();
      files.get(i).vectorPositions().forEach(deleted.get(i)::add);
    }
    Optional<String> listed = selectFromFiles(files, false);
    if (listed.isPresent()) {
      context.forEach(
          listed.get(),
          row -> {
            long number = row.getLong(1);
            deleted.get((int) (number >> POSITION_BITS)).add(number % (1L << POSITION_BITS));
          });
    }
  }

  /** Empty if there are no such deletes. */
  Optional<DeleteTest> test(List<ScanFile> files, boolean marking) throws SQLException {
    Optional<String> listed = selectFromFiles(files, marking);
    if (listed.isEmpty() && files.stream().allMatch(file -> file.vector().isEmpty())) {
      return Optional.empty();
    }
    String table = context.createTable("deleted BIGINT, source VARCHAR");
    context.fill(
        table,
        rows -> {
          for (int i = 0; i < files.size(); i++) {
            context.progress().checkCancelled();
            String source = marking ? vectorPath(files.get(i)) : null;
            for (var positions = files.get(i).vectorPositions().iterator(); positions.hasNext(); ) {
              rows.beginRow()
                  .append(((long) i << POSITION_BITS) + positions.nextLong())
                  .append(source)
                  .endRow();
            }
          }
        });
    if (listed.isPresent()) {
      context.execute("INSERT INTO " + table + " " + listed.get());
    }
    return Optional.of(new DeleteTest(table, List.of("{}.deleted = " + ROW)));
  }

  private static @Nullable String vectorPath(ScanFile file) {
    return file.task().deletes().vector().map(ContentFile::path).orElse(null);
  }

  /**
   * A delete counts where it names a file, by its recorded path, to which the planner applies it.
   */
  private Optional<String> selectFromFiles(List<ScanFile> files, boolean marking)
      throws SQLException {
    List<ManifestEntry> deletes = DeleteFiles.of(files, FileContent.POSITION_DELETES);
    if (deletes.isEmpty()) {
      return Optional.empty();
    }
    String rows = contents.select(deleteFiles.members(deletes), true);
    Map<String, List<Integer>> byPath =
        IntStream.range(0, files.size())
            .boxed()
            .collect(Collectors.groupingBy(i -> files.get(i).file().path()));
    String targets =
        context.createTable("file BIGINT, path VARCHAR, first BIGINT, size BIGINT, source VARCHAR");
    context.fill(
        targets,
        target -> {
          context.forEach(
              "SELECT DISTINCT file, v0 FROM (" + rows + ")",
              named -> {
                ManifestEntry delete = deletes.get(named.getInt(1));
                for (int i : byPath.getOrDefault(named.getString(2), List.of())) {
                  if (files.get(i).task().deletes().includes(delete)) {
                    target.beginRow().append(named.getLong(1)).append(named.getString(2));
                    target.append((long) i << POSITION_BITS).append(files.get(i).rows());
                    target.append(marking ? delete.file().path() : null).endRow();
                  } else if (isHiddenByBounds(delete, files.get(i))) {
                    throw Damage.corrupt(
                            delete.path(),
                            "deletes from more data files than its bounds say. With --no-prune, or \"Read every file\", it is applied to all of them")
                        .exception();
                  }
                }
              });
        });
    return Optional.of(
        "SELECT t.first + d.v1 AS deleted, t.source FROM ("
            + rows
            + ") d JOIN "
            + targets
            + " t ON t.file = d.file AND t.path = d.v0 WHERE d.v1 >= 0 AND d.v1 < t.size");
  }

  /** Whether a delete file that names the data file would apply to it, but for false bounds. */
  private static boolean isHiddenByBounds(ManifestEntry delete, ScanFile file) {
    return delete.file().hasTargetByBounds()
        && file.vector().isEmpty()
        && DeleteScope.withoutPath(delete, file.task().data()) == DeleteScope.APPLIES;
  }
}
