/** What a repair is to write: entries, manifests, a commit and the metadata file. */
@NullMarked
package dev.icekeel.repair.change;

import org.jspecify.annotations.NullMarked;
