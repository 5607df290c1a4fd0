/** Nessie's own API, version 2. */
@NullMarked
package dev.icekeel.catalog.nessie;

import org.jspecify.annotations.NullMarked;
