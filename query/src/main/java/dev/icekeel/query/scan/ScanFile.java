package dev.icekeel.query.scan;

import dev.icekeel.query.file.FileSet;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.ScanTask;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A data file that has been opened, with its deletes.
 *
 * @param member absent where only the number of rows is of interest
 */
record ScanFile(
    ScanTask task, long rows, Optional<FileSet.Member> member, Optional<DeletionVector> vector) {
  ContentFile file() {
    return task.data().file();
  }

  /** The delete files of a kind, not counting a deletion vector. */
  Stream<ManifestEntry> deletes(FileContent kind) {
    return task.deletes().stream()
        .filter(delete -> delete.file().content() == kind && !delete.file().isDeletionVector());
  }

  /** The positions in the deletion vector that the file really has. */
  LongStream vectorPositions() {
    return vector.stream()
        .flatMapToLong(DeletionVector::positions)
        .takeWhile(position -> position < rows);
  }

  long rowsInVector() {
    return vector
        .map(each -> each.last().orElse(0) < rows ? each.cardinality() : vectorPositions().count())
        .orElse(0L);
  }
}
