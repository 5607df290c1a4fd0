/** What is wrong and what changed: rules, diffs, row history. */
@NullMarked
package dev.icekeel.diagnose;

import org.jspecify.annotations.NullMarked;
