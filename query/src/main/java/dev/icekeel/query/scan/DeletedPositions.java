package dev.icekeel.query.scan;

import dev.icekeel.query.file.FileSet;
import dev.icekeel.query.file.PerFile;
import dev.icekeel.query.file.ReadRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.Table;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.rows.RowRanges;
import dev.icekeel.table.scan.ScanTask;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;

/**
 * Finds the rows that deletes remove. Of the data files it reads only the columns that equality
 * deletes compare.
 */
public final class DeletedPositions {
  private DeletedPositions() {}

  /** The positions for each task. Refuses on damage, even where a partial result is allowed. */
  public static List<DeletionVector> of(Table table, List<ScanTask> tasks, StatementContext context)
      throws SQLException {
    var listed = new ListedFiles(table, context);
    var deleteFiles = new DeleteFiles(listed, context);
    var positions = new PositionDeletes(deleteFiles, context);
    Schemas schemas = table.metadata().schemas();
    var equalities = new EqualityDeletes(tasks, schemas, listed, deleteFiles, context);
    List<Types.NestedField> keys = equalities.keyColumns();
    var data =
        new FileSet(
            new ReadRequest(keys, ReadRequest.all(keys).neededIds(), schemas.otherDefaults()),
            context);

    List<ScanFile> files =
        listed
            .each("Opening data files", tasks, false, task -> open(task, listed, data))
            .map(Reading::orRefuse)
            .toList();
    positions.open(files);
    equalities.open(files);
    if (!files.stream().allMatch(deleteFiles::areAllOpenFor)) {
      throw context.leftOut().getLast().exception();
    }

    List<DeletionVector.Builder> deleted =
        files.stream().map(_ -> new DeletionVector.Builder()).toList();
    positions.addTo(deleted, files);

    List<Integer> keyed =
        IntStream.range(0, files.size())
            .filter(i -> files.get(i).member().isPresent())
            .boxed()
            .toList();
    List<ScanFile> keyedFiles = keyed.stream().map(files::get).toList();
    var perFile = new PerFile<>(keyedFiles, "m");
    List<DeleteTest> tests = equalities.tests(keyedFiles, perFile, 0, false);
    if (!tests.isEmpty()) {
      String rows =
          data.select(keyedFiles.stream().map(file -> file.member().orElseThrow()).toList(), true);
      String select =
          "SELECT r.file, r.pos FROM (" + rows + ") r" + perFile.join("r.file", context);
      for (DeleteTest test : tests) {
        context.forEach(
            select + test.semiJoin("d"),
            row -> deleted.get(keyed.get(row.getInt(1))).add(row.getLong(2)));
      }
    }
    return deleted.stream().map(DeletionVector.Builder::build).toList();
  }

  private static ScanFile open(ScanTask task, ListedFiles listed, FileSet data) {
    ContentFile entry = task.data().file();
    RowFile file = listed.open(entry);

    return new ScanFile(
        task,
        file.rows(),
        file.rows(),
        task.deletes().hasEqualityDeletes()
            ? Optional.of(listed.addData(data, file, entry.partition(), RowRanges.ALL))
            : Optional.empty(),
        task.deletes().vector().map(listed::vector));
  }
}
