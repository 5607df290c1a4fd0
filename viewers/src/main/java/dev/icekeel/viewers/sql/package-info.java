/**
 * A SQL editor with highlighting and completion. Only {@code SqlEditor} knows the incubating
 * control behind it.
 */
@NullMarked
package dev.icekeel.viewers.sql;

import org.jspecify.annotations.NullMarked;
