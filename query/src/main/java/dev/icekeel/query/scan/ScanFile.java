package dev.icekeel.query.scan;

import dev.icekeel.query.file.FileSet;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.scan.ScanTask;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A data file that has been opened, with its deletes.
 *
 * @param usefulRows so many of its first rows are scanned: all, unless fewer meet a limit
 * @param member absent where only the number of rows is of interest, or every row group is skipped
 */
record ScanFile(
    ScanTask task,
    long rows,
    long usefulRows,
    Optional<FileSet.Member> member,
    Optional<DeletionVector> vector) {
  ContentFile file() {
    return task.data().file();
  }

  /** The positions in the deletion vector that lie in the useful rows. */
  LongStream vectorPositions() {
    return vector.stream()
        .flatMapToLong(DeletionVector::positions)
        .takeWhile(position -> position < usefulRows);
  }

  /** How many of its first rows hold so many that the deletion vector leaves. */
  long rowsHolding(long live) {
    return live + vector.map(each -> deletedAmong(live, each)).orElse(0L);
  }

  /** Bisects, since millions of deleted rows may come before the first live one. */
  private static long deletedAmong(long live, DeletionVector vector) {
    long low = 0;
    long high = vector.cardinality();
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (vector.positionAt(middle) - middle < live) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The deletion vector's positions that the file really has. */
  long rowsInVector() {
    return vector
        .map(
            each ->
                each.last().orElse(0) < rows
                    ? each.cardinality()
                    : each.positions().takeWhile(position -> position < rows).count())
        .orElse(0L);
  }
}
