/** The parts of remote files that queries have read, kept on disk. */
@NullMarked
package dev.icekeel.query.cache;

import org.jspecify.annotations.NullMarked;
