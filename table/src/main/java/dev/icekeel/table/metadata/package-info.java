/**
 * A table's metadata file, read tolerantly: what cannot be understood is noted, and the rest is
 * kept.
 */
@NullMarked
package dev.icekeel.table.metadata;

import org.jspecify.annotations.NullMarked;
