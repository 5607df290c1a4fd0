package dev.icekeel.query.result;

import java.util.List;

/** One cell for each column of a result. */
public record Row(List<Cell> cells) {
  public Cell get(int column) {
    return cells.get(column);
  }

  /** About what the row takes of the heap. */
  public long bytes() {
    long bytes = 0;
    for (Cell cell : cells) {
      bytes += cell.bytes();
    }
    return bytes;
  }
}
