/**
 * Named connections: what each kind needs, where they are saved, and where their secrets are kept.
 */
@NullMarked
package dev.icekeel.catalog.connection;

import org.jspecify.annotations.NullMarked;
