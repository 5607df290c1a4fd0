/** Panes that show the inside of one file: its structure, its statistics and its bytes. */
@NullMarked
package dev.icekeel.viewers.file;

import org.jspecify.annotations.NullMarked;
