package dev.icekeel.query.result;

import java.util.List;

/** One cell for each column of a result. */
public record Row(List<Cell> cells) {
  public Cell get(int column) {
    return cells.get(column);
  }
}
