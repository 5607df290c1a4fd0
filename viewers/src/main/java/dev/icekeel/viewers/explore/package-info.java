/** The Explore view: the tree of a table's files beside an inspector for the selected row. */
@NullMarked
package dev.icekeel.viewers.explore;

import org.jspecify.annotations.NullMarked;
