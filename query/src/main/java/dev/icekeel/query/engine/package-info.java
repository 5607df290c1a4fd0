/** The embedded DuckDB: starting it, running SQL that can be cancelled, and reading its errors. */
@NullMarked
package dev.icekeel.query.engine;

import org.jspecify.annotations.NullMarked;
