package dev.icekeel.diagnose.explain;

import dev.icekeel.table.scan.Verdict;

/** The steps by which a scan is narrowed, in their order. */
public enum PruningStage {
  SNAPSHOT("In the snapshot"),
  PARTITION_SUMMARIES("After partition ranges"),
  PARTITIONS("After partition values"),
  COLUMN_STATISTICS("After column statistics"),
  ROW_GROUPS("After row-group statistics");

  private final String title;

  PruningStage(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The last stage that a file passes on the word of the manifests. */
  static PruningStage reachedWith(Verdict verdict) {
    return switch (verdict.reason()) {
      case PARTITION_SUMMARY -> SNAPSHOT;
      case PARTITION -> PARTITION_SUMMARIES;
      case STATISTICS -> PARTITIONS;
      default -> COLUMN_STATISTICS;
    };
  }
}
