/** The structure of an ORC file, read from its tail without a Hadoop file system. */
@NullMarked
package dev.icekeel.table.file.orc;

import org.jspecify.annotations.NullMarked;
