package dev.icekeel.query.result;

/** A column of a result. Names may repeat. */
public record Column(String name, ColumnType type) {}
