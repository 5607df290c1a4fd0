/** The metadata of a view, read tolerantly. Its SQL is only ever text. */
@NullMarked
package dev.icekeel.table.file.view;

import org.jspecify.annotations.NullMarked;
