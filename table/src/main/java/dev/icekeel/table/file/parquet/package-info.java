/** The structure of a Parquet file, read from its footer without Hadoop. */
@NullMarked
package dev.icekeel.table.file.parquet;

import org.jspecify.annotations.NullMarked;
