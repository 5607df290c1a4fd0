/** JSON over HTTP for catalogs: signing in, retrying, and saying what went wrong. */
@NullMarked
package dev.icekeel.catalog.web;

import org.jspecify.annotations.NullMarked;
