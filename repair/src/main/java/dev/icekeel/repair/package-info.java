/**
 * Plans the repair of a broken table, and writes it to a local folder. The table itself is never
 * changed.
 */
@NullMarked
package dev.icekeel.repair;

import org.jspecify.annotations.NullMarked;
