/**
 * The Repair tab of the Check view: the options, writing one to a folder, and the steps that apply
 * it.
 */
@NullMarked
package dev.icekeel.viewers.repair;

import org.jspecify.annotations.NullMarked;
