/** The rows of the tree: how each looks, where it is in the table and what lies under it. */
@NullMarked
package dev.icekeel.viewers.explore.node;

import org.jspecify.annotations.NullMarked;
