package dev.icekeel.query.result;

/** Orders a result by the column at a position counted from 0, with nulls last. */
public record SortKey(int column, boolean descending) {}
