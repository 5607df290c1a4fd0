package dev.icekeel.viewers.widget;

import java.util.Collection;
import java.util.List;
import javafx.collections.ObservableListBase;

/** Rows that stay as they were given, perhaps lazy or immutable, until a sort replaces them. */
final class SortableRows<R> extends ObservableListBase<R> {
  private List<R> rows;

  SortableRows(List<R> rows) {
    this.rows = rows;
  }

  @Override
  public R get(int index) {
    return rows.get(index);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public boolean setAll(Collection<? extends R> replacement) {
    List<R> previous = rows;
    rows = List.copyOf(replacement);
    beginChange();
    nextReplace(0, rows.size(), previous);
    endChange();
    return true;
  }
}
