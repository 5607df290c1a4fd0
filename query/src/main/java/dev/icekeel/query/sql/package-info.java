/** SQL text: the one place that quotes it, and the tokens that it is made of. */
@NullMarked
package dev.icekeel.query.sql;

import org.jspecify.annotations.NullMarked;
