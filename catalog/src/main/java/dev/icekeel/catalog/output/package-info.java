/** The guard that keeps exports and repairs away from tables and catalogs. */
@NullMarked
package dev.icekeel.catalog.output;

import org.jspecify.annotations.NullMarked;
