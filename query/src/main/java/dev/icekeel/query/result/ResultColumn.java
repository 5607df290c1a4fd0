package dev.icekeel.query.result;

/** A column of a result. Names may repeat. */
public record ResultColumn(String name, ColumnType type) {}
