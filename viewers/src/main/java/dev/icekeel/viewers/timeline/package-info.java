/** A table's history as a picture, and the slider that moves every view through it. */
@NullMarked
package dev.icekeel.viewers.timeline;

import org.jspecify.annotations.NullMarked;
