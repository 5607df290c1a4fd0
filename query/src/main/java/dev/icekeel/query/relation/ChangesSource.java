package dev.icekeel.query.relation;

import dev.icekeel.table.TableState;

/** Gives the rows of {@code changes(t, from, to)}. */
public interface ChangesSource {
  Relation between(TableState from, TableState to);
}
