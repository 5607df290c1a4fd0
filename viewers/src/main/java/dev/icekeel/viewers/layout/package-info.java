/** The Layout view: charts of a snapshot's partitions, file sizes, columns and growth. */
@NullMarked
package dev.icekeel.viewers.layout;

import org.jspecify.annotations.NullMarked;
