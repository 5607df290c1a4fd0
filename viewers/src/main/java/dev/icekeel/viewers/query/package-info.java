/** The Query view: SQL against the selected snapshot, its result, its exports and its history. */
@NullMarked
package dev.icekeel.viewers.query;

import org.jspecify.annotations.NullMarked;
