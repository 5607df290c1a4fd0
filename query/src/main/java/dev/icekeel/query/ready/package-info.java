/** Queries for one snapshot, to be pasted into other engines. */
@NullMarked
package dev.icekeel.query.ready;

import org.jspecify.annotations.NullMarked;
