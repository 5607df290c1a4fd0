/** What each field of an inspector means, and the popover that says so. */
@NullMarked
package dev.icekeel.viewers.explore.glossary;

import org.jspecify.annotations.NullMarked;
