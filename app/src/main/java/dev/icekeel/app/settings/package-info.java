/** What the window remembers between runs: its size, splitters, theme and recent sources. */
@NullMarked
package dev.icekeel.app.settings;

import org.jspecify.annotations.NullMarked;
