/** The small parts that every view is built from, so that all of them look and behave alike. */
@NullMarked
package dev.icekeel.viewers.widget;

import org.jspecify.annotations.NullMarked;
