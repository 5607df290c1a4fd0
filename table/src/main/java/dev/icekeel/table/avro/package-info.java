/**
 * Avro container files, read so that a cut-off block is noticed and no record becomes an object.
 */
@NullMarked
package dev.icekeel.table.avro;

import org.jspecify.annotations.NullMarked;
