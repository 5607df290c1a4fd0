/**
 * What the readers of Parquet, ORC, Avro and Puffin files share: ranges of bytes, and the tree of
 * named ranges that says where a file's bytes go.
 */
@NullMarked
package dev.icekeel.table.file;

import org.jspecify.annotations.NullMarked;
