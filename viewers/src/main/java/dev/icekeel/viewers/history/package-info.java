/** The history of a row, in the Query view, and of a file, in its inspector. */
@NullMarked
package dev.icekeel.viewers.history;

import org.jspecify.annotations.NullMarked;
