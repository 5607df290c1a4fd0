/** What a name in a FROM clause can stand for, and how its rows reach DuckDB. */
@NullMarked
package dev.icekeel.query.relation;

import org.jspecify.annotations.NullMarked;
