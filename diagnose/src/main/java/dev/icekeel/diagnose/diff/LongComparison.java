package dev.icekeel.diagnose.diff;

import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Refusal;

/** A comparison of rows would read more than it may without the user's word. */
public final class LongComparison extends Refusal {
  LongComparison(Workload work) {
    super(
        "Comparing the rows reads up to %s in %s (%s)."
            .formatted(
                Quantities.count(work.rows(), "row"),
                Quantities.count(work.files(), "data file"),
                Quantities.size(work.bytes())));
  }
}
