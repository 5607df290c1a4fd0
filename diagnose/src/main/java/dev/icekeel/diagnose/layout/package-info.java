/**
 * How a snapshot's bytes are spread over partitions, files and columns, summed up from its
 * manifests into few enough figures to draw.
 */
@NullMarked
package dev.icekeel.diagnose.layout;

import org.jspecify.annotations.NullMarked;
