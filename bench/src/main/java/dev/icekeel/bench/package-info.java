/** Benchmarks. Each figure is a ratio to a baseline from the same run. */
@NullMarked
package dev.icekeel.bench;

import org.jspecify.annotations.NullMarked;
