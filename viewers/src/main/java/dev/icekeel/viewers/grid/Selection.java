package dev.icekeel.viewers.grid;

/** A block of cells, from where selecting began to the cell that has the keyboard. */
record Selection(long anchorRow, int anchorColumn, long row, int column) {
  static Selection of(long row, int column) {
    return new Selection(row, column, row, column);
  }

  Selection to(long newRow, int newColumn) {
    return new Selection(anchorRow, anchorColumn, newRow, newColumn);
  }

  long firstRow() {
    return Math.min(anchorRow, row);
  }

  long rows() {
    return Math.abs(row - anchorRow) + 1;
  }

  int firstColumn() {
    return Math.min(anchorColumn, column);
  }

  int columns() {
    return Math.abs(column - anchorColumn) + 1;
  }

  boolean isOneCell() {
    return rows() == 1 && columns() == 1;
  }

  boolean contains(long otherRow, int otherColumn) {
    return otherRow >= firstRow()
        && otherRow < firstRow() + rows()
        && otherColumn >= firstColumn()
        && otherColumn < firstColumn() + columns();
  }
}
