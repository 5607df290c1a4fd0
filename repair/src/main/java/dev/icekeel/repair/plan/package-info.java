/** The options for repairing a table, and what each loses. */
@NullMarked
package dev.icekeel.repair.plan;

import org.jspecify.annotations.NullMarked;
