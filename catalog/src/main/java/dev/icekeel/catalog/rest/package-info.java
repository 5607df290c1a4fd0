/**
 * Iceberg's REST catalog, through a client that can only list, load, and ask for credentials or
 * signatures.
 */
@NullMarked
package dev.icekeel.catalog.rest;

import org.jspecify.annotations.NullMarked;
