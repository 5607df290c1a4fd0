package dev.icekeel.table.metadata;

import java.util.List;

/** How writers are asked to sort rows. Id 0 means unsorted. */
public record SortOrder(int id, List<Field> fields) {
  public record Field(
      List<Integer> sourceIds, Transform transform, String direction, String nullOrder) {}
}
