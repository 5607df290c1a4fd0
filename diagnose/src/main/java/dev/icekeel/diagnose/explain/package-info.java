/** Why a filter reads the files that it does, told by the code that prunes queries. */
@NullMarked
package dev.icekeel.diagnose.explain;

import org.jspecify.annotations.NullMarked;
