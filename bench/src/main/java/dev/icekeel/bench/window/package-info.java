/** Programs that drive the window for the benchmarks. */
@NullMarked
package dev.icekeel.bench.window;

import org.jspecify.annotations.NullMarked;
