/** Finds the earlier versions of lost files in an S3 bucket, and offers to restore them. */
@NullMarked
package dev.icekeel.repair.restore;

import org.jspecify.annotations.NullMarked;
