/** Where a table's bytes go, and what an expiry would free. */
@NullMarked
package dev.icekeel.diagnose.check.storage;

import org.jspecify.annotations.NullMarked;
