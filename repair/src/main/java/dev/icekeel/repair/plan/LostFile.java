package dev.icekeel.repair.plan;

import java.util.OptionalLong;

/**
 * A file that the table needs, and that is missing or damaged.
 *
 * @param path as the table records it
 * @param isMissing false if a file is there, but is not the one that was committed
 * @param recordedSize what the table says of its length, where it says anything
 */
public record LostFile(String path, boolean isMissing, OptionalLong recordedSize) {}
