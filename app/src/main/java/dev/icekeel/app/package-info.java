/** The entry point: the command line, the window's shell, settings. */
@NullMarked
package dev.icekeel.app;

import org.jspecify.annotations.NullMarked;
