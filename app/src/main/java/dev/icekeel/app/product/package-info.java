/** The program's name and version, which both the command line and the window show. */
@NullMarked
package dev.icekeel.app.product;

import org.jspecify.annotations.NullMarked;
