/** The AWS Glue Data Catalog. */
@NullMarked
package dev.icekeel.catalog.glue;

import org.jspecify.annotations.NullMarked;
