/** Where a table is: folders, catalogs, object stores, credentials, moved tables. */
@NullMarked
package dev.icekeel.catalog;

import org.jspecify.annotations.NullMarked;
