package dev.icekeel.table.manifest;

import dev.icekeel.table.value.Bytes;
import java.util.Optional;

/**
 * The range of one partition field over a manifest's entries. The bounds decode under {@link
 * PartitionField#resultType()}.
 */
public record PartitionSummary(
    Optional<Boolean> containsNull,
    Optional<Boolean> containsNaN,
    Optional<Bytes> lower,
    Optional<Bytes> upper) {}
