/**
 * Tables without a catalog: finding them below a folder, and which metadata file a folder means.
 */
@NullMarked
package dev.icekeel.catalog.folder;

import org.jspecify.annotations.NullMarked;
