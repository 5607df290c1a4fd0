/**
 * Works out from the evidence what can be corrected, rebuilt, replaced from history or only
 * dropped.
 */
@NullMarked
package dev.icekeel.repair.planner;

import org.jspecify.annotations.NullMarked;
