/** One inspector for each kind of row in the tree, and the parts that they share. */
@NullMarked
package dev.icekeel.viewers.explore.inspector;

import org.jspecify.annotations.NullMarked;
