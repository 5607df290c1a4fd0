/** Learns from DuckDB's plan, made over empty stand-in tables, what a query needs of each table. */
@NullMarked
package dev.icekeel.query.plan;

import org.jspecify.annotations.NullMarked;
