/** Reports as JSON, as CSV and as one HTML page. */
@NullMarked
package dev.icekeel.diagnose.check.export;

import org.jspecify.annotations.NullMarked;
