/**
 * What differs between two snapshots or two metadata files: definitions, manifests, files and rows.
 */
@NullMarked
package dev.icekeel.diagnose.diff;

import org.jspecify.annotations.NullMarked;
