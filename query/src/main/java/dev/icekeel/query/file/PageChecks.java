package dev.icekeel.query.file;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ParquetPages;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.StoredFile;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * Verifies Parquet's page checksums, which DuckDB ignores. That reads the pages a second time, and
 * before the first row, so one scan does only so much of it.
 */
final class PageChecks {
  private static final long MOST_BYTES = 128 << 20;

  private final AtomicLong spent = new AtomicLong();

  /** Throws the damage of a file's top-level columns at these positions. */
  void verify(RowFile file, StoredFile bytes, List<Integer> columns) {
    if (spent.get() > MOST_BYTES) {
      return;
    }
    Set<String> names =
        columns.stream().map(i -> file.columns().get(i).name()).collect(Collectors.toSet());
    List<ColumnChunk> chunks =
        file.footer().stream()
            .flatMap(footer -> footer.rowGroups().stream())
            .flatMap(group -> group.chunks().stream())
            .filter(chunk -> names.contains(chunk.column().path().getFirst()))
            .filter(chunk -> chunk.range().liesWithin(0, file.stored().length()))
            .toList();
    for (ColumnChunk chunk : chunks) {
      ByteRange range = chunk.range();
      if (spent.addAndGet(range.length()) > MOST_BYTES) {
        return;
      }
      ParquetPages.Checksums outcome =
          ParquetPages.verify(bytes.read(range.offset(), (int) range.length()));
      if (outcome == ParquetPages.Checksums.DIFFER) {
        throw mismatch(bytes, chunk);
      } else if (outcome == ParquetPages.Checksums.ABSENT) {
        return;
      }
    }
  }

  static DamagedFileException mismatch(StoredFile file, ColumnChunk chunk) {
    return Damage.corrupt(
            file.path(),
            "has data that cannot be decoded: a page of "
                + chunk.column().dottedPath()
                + " does not match its checksum")
        .exception();
  }
}
