package dev.icekeel.table.rows;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes some top-level columns of one file, a row at a time. */
interface RowReader extends Closeable {
  /**
   * Returns the next row in the form that {@link RowFile#forEach} describes, or null at the end.
   */
  @Nullable List<?> next() throws IOException;
}
