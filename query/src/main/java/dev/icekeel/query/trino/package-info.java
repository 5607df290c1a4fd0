/**
 * Runs queries on a Trino server, through its JDBC driver, and brings their rows into DuckDB as
 * they are needed.
 */
@NullMarked
package dev.icekeel.query.trino;

import org.jspecify.annotations.NullMarked;
