package dev.icekeel.catalog.jdbc;

import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.work.Refusal;
import java.sql.Connection;
import java.sql.SQLException;

/** A database that holds {@code iceberg_tables}. It is connected only while a query runs. */
public interface CatalogDatabase {
  interface Query<T> {
    T run(Connection connection) throws SQLException;
  }

  /**
   * Runs a query on a read-only connection; a failure is a {@link Refusal} that says what to try.
   */
  <T> T read(Query<T> query);

  /** For messages, so without a password. */
  String name();

  /** Where to read the metadata file that a row records. */
  default Pointer pointer(String metadataLocation, Store store) {
    return new Pointer(Pointer.Target.COMMITTED_FILE, metadataLocation, store);
  }
}
