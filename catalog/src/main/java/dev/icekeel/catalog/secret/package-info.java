/** Keeps passwords, tokens and signatures out of what is shown or saved. */
@NullMarked
package dev.icekeel.catalog.secret;

import org.jspecify.annotations.NullMarked;
