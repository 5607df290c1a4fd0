/** Parquet, ORC and Avro files as SQL, with their columns matched to a table's by field id. */
@NullMarked
package dev.icekeel.query.file;

import org.jspecify.annotations.NullMarked;
