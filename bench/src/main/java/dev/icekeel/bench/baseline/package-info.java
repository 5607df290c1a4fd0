/** The programs that Icekeel is measured against, each run as a process of its own. */
@NullMarked
package dev.icekeel.bench.baseline;

import org.jspecify.annotations.NullMarked;
