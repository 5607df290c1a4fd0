package dev.icekeel.query.relation;

import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.table.work.Progress;

/** Reads just one file, to learn whether that file is what made a query fail. */
public interface Probe {
  /**
   * Whether the file's values are converted on their way in, which can fail as a user's cast does.
   */
  boolean converts();

  /** Throws the file's damage, if it has any. */
  void attempt(DuckDbConnection connection, Progress progress);
}
