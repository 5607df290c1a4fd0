/** Where and how Icekeel keeps what its user stores: settings, connections and query history. */
@NullMarked
package dev.icekeel.catalog.settings;

import org.jspecify.annotations.NullMarked;
