/** Rules about manifest lists, manifests and their entries, alone and across snapshots. */
@NullMarked
package dev.icekeel.diagnose.check.rules.manifests;

import org.jspecify.annotations.NullMarked;
