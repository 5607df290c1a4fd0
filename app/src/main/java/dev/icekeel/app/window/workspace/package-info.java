/** What is open in the window, and the opening and closing of it. */
@NullMarked
package dev.icekeel.app.window.workspace;

import org.jspecify.annotations.NullMarked;
