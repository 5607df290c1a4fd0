package dev.icekeel.table.metadata;

import java.time.Instant;

/** A time at which a snapshot became the current one; after a rollback, not its first. */
public record SnapshotLogEntry(Instant madeCurrentAt, long snapshotId) {}
