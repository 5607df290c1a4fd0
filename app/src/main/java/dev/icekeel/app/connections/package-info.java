/** The dialog in which connections to catalogs and buckets are made, tested and saved. */
@NullMarked
package dev.icekeel.app.connections;

import org.jspecify.annotations.NullMarked;
