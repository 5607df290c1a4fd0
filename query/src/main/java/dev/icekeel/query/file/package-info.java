/** Parquet, ORC and Avro files as SQL, with their columns projected to a table's fields. */
@NullMarked
package dev.icekeel.query.file;

import org.jspecify.annotations.NullMarked;
