/**
 * From what the user names to an open table. Start at {@link dev.icekeel.catalog.source.Source}.
 */
@NullMarked
package dev.icekeel.catalog.source;

import org.jspecify.annotations.NullMarked;
