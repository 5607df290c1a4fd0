/**
 * The numbered steps by which a user applies a repair, filled in for the catalog and store at hand.
 */
@NullMarked
package dev.icekeel.repair.steps;

import org.jspecify.annotations.NullMarked;
