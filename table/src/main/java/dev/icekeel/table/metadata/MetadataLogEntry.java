package dev.icekeel.table.metadata;

import java.time.Instant;

/** An earlier metadata file of the table. */
public record MetadataLogEntry(Instant writtenAt, String file) {}
