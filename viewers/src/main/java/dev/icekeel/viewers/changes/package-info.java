/**
 * The Changes view: the selected snapshot against its parent, another snapshot or a metadata file.
 */
@NullMarked
package dev.icekeel.viewers.changes;

import org.jspecify.annotations.NullMarked;
