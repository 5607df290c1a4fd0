/** Build time only: writes the sample lake and the tables that tests and benchmarks read. */
@NullMarked
package dev.icekeel.sample;

import org.jspecify.annotations.NullMarked;
