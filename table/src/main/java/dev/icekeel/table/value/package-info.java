/** Single values of Iceberg's types: how they are stored, ordered and written for people. */
@NullMarked
package dev.icekeel.table.value;

import org.jspecify.annotations.NullMarked;
