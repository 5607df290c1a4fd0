/** Reads what the user typed: makes sure that it is a query, and finds the tables that it names. */
@NullMarked
package dev.icekeel.query.parse;

import org.jspecify.annotations.NullMarked;
