/** Copies of remote files on this machine, which queries and readers of manifests share. */
@NullMarked
package dev.icekeel.catalog.cache;

import org.jspecify.annotations.NullMarked;
