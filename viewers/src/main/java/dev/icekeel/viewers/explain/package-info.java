/** The funnel that shows why a scan reads what it does. */
@NullMarked
package dev.icekeel.viewers.explain;

import org.jspecify.annotations.NullMarked;
