/**
 * Which files a query must read, and which deletes apply to each. Pruning never changes an answer.
 */
@NullMarked
package dev.icekeel.table.scan;

import org.jspecify.annotations.NullMarked;
