package dev.icekeel.table.rows;

import dev.icekeel.table.file.parquet.RowGroup;
import java.util.ArrayList;
import java.util.List;

/** Some rows of a file, by their positions. */
public record RowRanges(List<Part> parts) {
  public static final RowRanges ALL = first(Long.MAX_VALUE);

  /** The rows from {@code start} up to, but without, {@code end}. */
  public record Part(long start, long end) {}

  public static RowRanges first(long rows) {
    return new RowRanges(List.of(new Part(0, rows)));
  }

  /** The rows of row groups that are in the file's order. */
  public static RowRanges of(List<RowGroup> groups) {
    List<Part> parts = new ArrayList<>();
    for (RowGroup group : groups) {
      boolean follows = !parts.isEmpty() && parts.getLast().end() == group.firstRow();
      long start = follows ? parts.removeLast().start() : group.firstRow();
      parts.add(new Part(start, group.firstRow() + group.rows()));
    }
    return new RowRanges(List.copyOf(parts));
  }

  /** The position after the last row. */
  public long end() {
    return parts.isEmpty() ? 0 : parts.getLast().end();
  }

  /** How many of a row group's first rows must be read to have all of these that lie in it. */
  long reachInto(RowGroup group) {
    long reach = 0;
    for (Part part : parts) {
      if (part.start() < group.firstRow() + group.rows()) {
        reach = Math.clamp(part.end() - group.firstRow(), 0, group.rows());
      }
    }
    return reach;
  }
}
