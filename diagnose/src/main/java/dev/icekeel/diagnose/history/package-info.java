/**
 * The history of a row or a file across every retained snapshot: where its copies lie, which
 * commits added, carried and removed them, and why a delete did or did not apply.
 */
@NullMarked
package dev.icekeel.diagnose.history;

import org.jspecify.annotations.NullMarked;
