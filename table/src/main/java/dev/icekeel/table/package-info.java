/** What a table's files say: metadata, manifests, bounds, deletes, pruning. */
@NullMarked
package dev.icekeel.table;

import org.jspecify.annotations.NullMarked;
