/** SQL: a snapshot and its metadata tables as DuckDB relations. */
@NullMarked
package dev.icekeel.query;

import org.jspecify.annotations.NullMarked;
