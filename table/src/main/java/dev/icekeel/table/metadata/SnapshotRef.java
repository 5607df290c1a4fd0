package dev.icekeel.table.metadata;

import java.util.OptionalInt;
import java.util.OptionalLong;

/** A branch or a tag, with its retention settings. */
public record SnapshotRef(
    String name,
    boolean isBranch,
    long snapshotId,
    OptionalInt minSnapshotsToKeep,
    OptionalLong maxSnapshotAgeMs,
    OptionalLong maxRefAgeMs) {
  public static final String MAIN = "main";
}
