/** One file of any kind, recognised by its content and described without its table. */
@NullMarked
package dev.icekeel.table.file.lone;

import org.jspecify.annotations.NullMarked;
