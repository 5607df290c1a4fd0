/** The list on the left: catalogs, what else is open, and recent sources. */
@NullMarked
package dev.icekeel.app.window.sidebar;

import org.jspecify.annotations.NullMarked;
