package dev.icekeel.catalog.cache;

import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Refusal;

/** A statement would download more than it may without the user's word. */
public final class LargeDownload extends Refusal {
  private final long bytes;

  public LargeDownload(long bytes, boolean isWhole) {
    super(
        "This query would download "
            + (isWhole ? "up to " : "at least ")
            + Quantities.size(bytes)
            + ". Fewer columns, a filter on a partition or a LIMIT would read less.");
    this.bytes = bytes;
  }

  public long bytes() {
    return bytes;
  }
}
