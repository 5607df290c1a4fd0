/**
 * Manifest lists and manifests, read by field id, with inherited values told apart from stored
 * ones.
 */
@NullMarked
package dev.icekeel.table.manifest;

import org.jspecify.annotations.NullMarked;
