/** Rules about position deletes, equality deletes and deletion vectors. */
@NullMarked
package dev.icekeel.diagnose.check.rules.deletes;

import org.jspecify.annotations.NullMarked;
