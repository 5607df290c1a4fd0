/** The index of history: which snapshots hold which manifests and files. */
@NullMarked
package dev.icekeel.diagnose.index;

import org.jspecify.annotations.NullMarked;
