/** How the window looks: light and dark, fonts, and one colour and icon for each kind of thing. */
@NullMarked
package dev.icekeel.viewers.theme;

import org.jspecify.annotations.NullMarked;
