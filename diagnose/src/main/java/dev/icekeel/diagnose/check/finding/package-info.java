/** What a check says: rules, findings and repairs. */
@NullMarked
package dev.icekeel.diagnose.check.finding;

import org.jspecify.annotations.NullMarked;
