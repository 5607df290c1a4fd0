/** Rules about what costs time or money in a table that is sound. */
@NullMarked
package dev.icekeel.diagnose.check.rules.health;

import org.jspecify.annotations.NullMarked;
