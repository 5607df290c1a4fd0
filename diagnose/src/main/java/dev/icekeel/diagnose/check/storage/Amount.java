package dev.icekeel.diagnose.check.storage;

import dev.icekeel.table.value.Quantities;

/** So many files, of so many bytes together. */
public record Amount(long files, long bytes) {
  public static final Amount NONE = new Amount(0, 0);

  public Amount plus(Amount other) {
    return new Amount(files + other.files, bytes + other.bytes);
  }

  /** As in "4.6 KB in 3 files". */
  public String text() {
    return Quantities.size(bytes) + " in " + Quantities.count(files, "file");
  }
}
