/** Iceberg's metadata tables, such as {@code "t$files"}, with the columns that Spark gives them. */
@NullMarked
package dev.icekeel.query.metadata;

import org.jspecify.annotations.NullMarked;
