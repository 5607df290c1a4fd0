/**
 * The few places where Icekeel writes: the guard that keeps exports and repairs away from tables
 * and catalogs, and temporary files that do not outlive their run.
 */
@NullMarked
package dev.icekeel.catalog.output;

import org.jspecify.annotations.NullMarked;
