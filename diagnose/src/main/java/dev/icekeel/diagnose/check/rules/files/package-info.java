/** Rules that hold what the metadata says of a file against the file itself. */
@NullMarked
package dev.icekeel.diagnose.check.rules.files;

import org.jspecify.annotations.NullMarked;
