/** Temporary files and folders, which do not outlive the run that made them. */
@NullMarked
package dev.icekeel.catalog.temporary;

import org.jspecify.annotations.NullMarked;
