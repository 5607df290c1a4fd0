/** Writes a repair with Iceberg's writers, to one local folder and nowhere else. */
@NullMarked
package dev.icekeel.repair.write;

import org.jspecify.annotations.NullMarked;
