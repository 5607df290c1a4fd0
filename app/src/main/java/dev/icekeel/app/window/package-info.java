/** The window's shell: the bars, the catalog list, the open tables and the welcome page. */
@NullMarked
package dev.icekeel.app.window;

import org.jspecify.annotations.NullMarked;
