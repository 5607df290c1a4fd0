/** The tables that the benchmarks read. */
@NullMarked
package dev.icekeel.sample.large;

import org.jspecify.annotations.NullMarked;
