/** Iceberg's JDBC catalog on SQLite and PostgreSQL, read with nothing but SELECT. */
@NullMarked
package dev.icekeel.catalog.jdbc;

import org.jspecify.annotations.NullMarked;
