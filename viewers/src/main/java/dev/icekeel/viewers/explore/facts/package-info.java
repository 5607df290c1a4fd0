/** What the Explore view works out from a table's files. Nothing here needs a window. */
@NullMarked
package dev.icekeel.viewers.explore.facts;

import org.jspecify.annotations.NullMarked;
