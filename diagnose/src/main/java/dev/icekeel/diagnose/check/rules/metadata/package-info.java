/** Rules about the metadata file, and about the other metadata files in its folder. */
@NullMarked
package dev.icekeel.diagnose.check.rules.metadata;

import org.jspecify.annotations.NullMarked;
