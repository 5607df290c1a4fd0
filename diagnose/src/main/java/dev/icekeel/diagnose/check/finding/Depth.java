package dev.icekeel.diagnose.check.finding;

import java.util.Locale;

/** How much a check reads. Each depth includes those before it. */
public enum Depth {
  METADATA("metadata files, manifest lists and manifests"),
  FILES("the existence and size of every file, and a listing of the table's folder"),
  FOOTERS("the structure of Parquet, ORC, Avro and Puffin files, and deletion vectors"),
  DATA("every row");

  private final String reads;

  Depth(String reads) {
    this.reads = reads;
  }

  /** What this depth adds, as the object of "reads". */
  public String reads() {
    return reads;
  }

  public boolean includes(Depth other) {
    return compareTo(other) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
