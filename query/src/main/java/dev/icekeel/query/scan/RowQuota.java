package dev.icekeel.query.scan;

import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** How many rows a LIMIT still lacks. Under a limit, files are opened one after another. */
final class RowQuota {
  private final boolean isLimited;
  private final ListedFiles listed;
  private final Map<String, Optional<Long>> rowsByDeleteFile = new HashMap<>();
  private long lacking;

  RowQuota(OptionalLong limit, ListedFiles listed) {
    this.isLimited = limit.isPresent();
    this.lacking = limit.orElse(Long.MAX_VALUE);
    this.listed = listed;
  }

  boolean isMet() {
    return lacking <= 0;
  }

  /** So many of the file's first rows hold all the live ones that are of use. */
  long rowsToRead(ScanFile file) {
    if (!isLimited) {
      return file.rows();
    }
    long deleted = mostDeleted(file);
    return lacking < file.rows() - deleted
        ? file.rowsHolding(lacking + deleted - file.rowsInVector())
        : file.rows();
  }

  void count(ScanFile file) {
    if (isLimited) {
      lacking -= file.rows() - mostDeleted(file);
    }
  }

  /** One equality delete can remove every row; a position delete removes one at most. */
  private long mostDeleted(ScanFile file) {
    if (file.deletes(FileContent.EQUALITY_DELETES).findAny().isPresent()) {
      return file.rows();
    }
    long positions =
        file.deletes(FileContent.POSITION_DELETES)
            .mapToLong(delete -> Math.min(file.rows(), rowsIn(delete.file()).orElse(file.rows())))
            .sum();
    return Math.min(file.rows(), file.rowsInVector() + positions);
  }

  private Optional<Long> rowsIn(ContentFile delete) {
    return rowsByDeleteFile.computeIfAbsent(
        delete.path(), _ -> Reading.of(() -> listed.open(delete).rows()).decoded());
  }
}
