/**
 * Short lessons that move the real window through the sample lake. A new one adds a line to {@link
 * Lesson#all()}.
 */
@NullMarked
package dev.icekeel.app.window.learn;

import org.jspecify.annotations.NullMarked;
