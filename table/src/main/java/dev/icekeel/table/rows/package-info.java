/**
 * The rows of Parquet, ORC and Avro files, read in Java: a file's columns, their field ids, and one
 * streaming reader for each format.
 */
@NullMarked
package dev.icekeel.table.rows;

import org.jspecify.annotations.NullMarked;
