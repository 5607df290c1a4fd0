/**
 * The sheets of the Help menu: the keys, and the version with the places of Icekeel's own files.
 */
@NullMarked
package dev.icekeel.app.window.help;

import org.jspecify.annotations.NullMarked;
