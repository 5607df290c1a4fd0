/**
 * Tables that are no longer where their metadata says: copies, mapped paths and lone metadata
 * files.
 */
@NullMarked
package dev.icekeel.catalog.moved;

import org.jspecify.annotations.NullMarked;
