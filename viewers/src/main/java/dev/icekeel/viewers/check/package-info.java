/** The Check view: findings, the outcome of each rule, storage and features in use. */
@NullMarked
package dev.icekeel.viewers.check;

import org.jspecify.annotations.NullMarked;
