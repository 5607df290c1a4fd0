/** The stores that hold a table's files, chosen by a path's scheme. */
@NullMarked
package dev.icekeel.catalog.store;

import org.jspecify.annotations.NullMarked;
