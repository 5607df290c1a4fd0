/** What all long work shares: progress, cancellation, memory and refusals. */
@NullMarked
package dev.icekeel.table.work;

import org.jspecify.annotations.NullMarked;
