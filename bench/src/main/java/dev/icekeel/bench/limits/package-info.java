/** Small files that claim or inflate to far more than the stated limits. */
@NullMarked
package dev.icekeel.bench.limits;

import org.jspecify.annotations.NullMarked;
