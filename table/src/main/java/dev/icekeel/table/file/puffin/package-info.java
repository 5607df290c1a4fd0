/** Puffin files and what they hold: deletion vectors and sketches of distinct values. */
@NullMarked
package dev.icekeel.table.file.puffin;

import org.jspecify.annotations.NullMarked;
