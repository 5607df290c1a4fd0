/** What the tree and the inspectors show of a snapshot and its files, without any window. */
@NullMarked
package dev.icekeel.diagnose.explore;

import org.jspecify.annotations.NullMarked;
