/**
 * Finding a table's snapshots and files by whatever the user has: a name, an id, a time or a log
 * line.
 */
@NullMarked
package dev.icekeel.viewers.search;

import org.jspecify.annotations.NullMarked;
