/** Read-only access to files, and what is known of a file that cannot be read. */
@NullMarked
package dev.icekeel.table.io;

import org.jspecify.annotations.NullMarked;
