package dev.icekeel.query.trino;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.TableState;
import java.sql.SQLException;
import java.util.Optional;

/** A statement that has been checked and pinned, and its server. Making one sends nothing. */
public final class TrinoQuery {
  private final Source source;
  private final TrinoServer server;
  private final Optional<String> schema;
  private final Optional<TableState> table;
  private final PinnedQuery pinned;

  /** For a catalog in which no table is open. */
  public TrinoQuery(String statement, Source source) {
    this.source = source;
    server = TrinoServer.of(source.trinoProperties());
    schema = Optional.empty();
    table = Optional.empty();
    pinned = PinnedQuery.of(statement);
  }

  public TrinoQuery(String statement, LoadedTable loaded, TableState state) {
    source = loaded.source();
    server = TrinoServer.of(loaded.source().trinoProperties());
    TrinoNames names = TrinoNames.of(loaded.source().trinoProperties(), loaded.name());
    schema = names.schema();
    table = Optional.of(state);
    pinned = PinnedQuery.of(statement, names, state);
  }

  public Source source() {
    return source;
  }

  public Optional<TableState> table() {
    return table;
  }

  /** The open table, if the statement reads it at its snapshot. */
  public Optional<TableState> pinnedTable() {
    return table.filter(_ -> pinned.readsSnapshot());
  }

  /** Starts the query, and returns once its columns are known. */
  public TrinoRows start(StatementContext context) throws SQLException {
    pinned.notices().forEach(context::notice);
    TrinoTransaction transaction;
    try {
      transaction = new TrinoTransaction(server, schema);
    } catch (SQLException e) {
      throw TrinoErrors.of(e, server, pinned.sql());
    }
    try {
      return new TrinoRows(transaction, server, pinned.sql(), context);
    } catch (SQLException | RuntimeException e) {
      transaction.close();
      throw e;
    }
  }
}
