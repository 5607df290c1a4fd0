package dev.icekeel.diagnose.explain;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.scan.Verdict;

/** Why one data file is read or skipped. */
public record FileVerdict(
    NodeAddress.OfFile address,
    String partition,
    String format,
    long rows,
    long bytes,
    Verdict verdict) {
  /** As in "skipped: its partition cannot match id = 4". */
  public String text() {
    return (verdict.mayMatch() ? "read: " : "skipped: ") + verdict.text();
  }
}
