/** What the views of one open table share: the table, the selected snapshot and node, and marks. */
@NullMarked
package dev.icekeel.viewers.session;

import org.jspecify.annotations.NullMarked;
