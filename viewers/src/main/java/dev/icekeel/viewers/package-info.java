/** JavaFX views: tree, inspectors, timeline, editor, grids, charts. */
@NullMarked
package dev.icekeel.viewers;

import org.jspecify.annotations.NullMarked;
