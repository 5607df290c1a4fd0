/** Checks a table against the rules, one depth after another, and reports on it. */
@NullMarked
package dev.icekeel.diagnose.check;

import org.jspecify.annotations.NullMarked;
