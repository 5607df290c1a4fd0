/** What a rule is given to look at, and how it reports a fault. */
@NullMarked
package dev.icekeel.diagnose.check.inspection;

import org.jspecify.annotations.NullMarked;
