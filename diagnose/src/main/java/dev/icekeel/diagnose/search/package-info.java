/** Finds snapshots, refs and files by a few words or a pasted log line. */
@NullMarked
package dev.icekeel.diagnose.search;

import org.jspecify.annotations.NullMarked;
