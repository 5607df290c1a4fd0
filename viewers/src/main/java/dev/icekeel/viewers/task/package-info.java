/** Background work: named, cancellable, with progress, and delivered on the window's thread. */
@NullMarked
package dev.icekeel.viewers.task;

import org.jspecify.annotations.NullMarked;
