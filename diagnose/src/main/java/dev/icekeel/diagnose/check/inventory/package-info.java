/**
 * Every manifest and file of every retained snapshot, each held once with the set of snapshots that
 * have it. Such a set holds positions in commit order, and is never changed once it is shared.
 */
@NullMarked
package dev.icekeel.diagnose.check.inventory;

import org.jspecify.annotations.NullMarked;
