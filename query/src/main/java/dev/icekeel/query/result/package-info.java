/** A query's columns and cells, and their forms as text, JSON and CSV. */
@NullMarked
package dev.icekeel.query.result;

import org.jspecify.annotations.NullMarked;
