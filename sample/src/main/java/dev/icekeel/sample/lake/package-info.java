/** The tables of the sample lake, each written as the story of an imaginary shop. */
@NullMarked
package dev.icekeel.sample.lake;

import org.jspecify.annotations.NullMarked;
