package dev.icekeel.catalog.cache;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Brings to this machine the parts of files that one statement reads. What it gives stays until the
 * result is closed. Called from several threads.
 */
public interface LocalCopies {
  /** The same file, whose reads are cached, counted and ended by cancelling. */
  StoredFile cached(StoredFile file);

  /** Like {@link #cached}, for parts of column chunks, which must stay out of DuckDB's copy. */
  StoredFile excerpts(StoredFile file);

  /** A local file of the same length that holds at least these ranges. */
  Path of(StoredFile file, List<ByteRange> ranges);

  /** A name for a file of the statement's own. */
  Path temporaryFile() throws IOException;

  /** Announces bytes that are going to be read, so that too many are refused before the first. */
  void expect(long bytes);

  /** Reports a step, to which the bytes downloaded are added as they come. */
  void report(String step, long done, long total);
}
