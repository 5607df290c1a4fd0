/** A snapshot's rows: its data files, less what the three kinds of delete remove. */
@NullMarked
package dev.icekeel.query.scan;

import org.jspecify.annotations.NullMarked;
