/**
 * A read-only grid of rows that holds only the pages looked at, and nodes only for the cells in
 * sight.
 */
@NullMarked
package dev.icekeel.viewers.grid;

import org.jspecify.annotations.NullMarked;
