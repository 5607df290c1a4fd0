package dev.icekeel.table.manifest;

/**
 * A number that an entry either stores or inherits from its manifest's entry in the manifest list.
 */
public record Inheritable(long value, boolean inherited) {}
