/** The box that goes to any table, snapshot, file or command. */
@NullMarked
package dev.icekeel.app.window.search;

import org.jspecify.annotations.NullMarked;
