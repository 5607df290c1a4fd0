package dev.icekeel.query.relation;

import dev.icekeel.table.Progress;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.StoredFile;
import java.nio.file.Path;
import java.util.List;

/** Brings to this machine the parts of a file that DuckDB will read. */
public interface LocalCopies {
  /**
   * A local file of the same length that holds at least these ranges, and that stays until the
   * query's result is closed. Called from several threads.
   */
  Path of(StoredFile file, List<ByteRange> ranges, Progress progress);
}
