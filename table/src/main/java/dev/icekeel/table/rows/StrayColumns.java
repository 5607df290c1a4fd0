package dev.icekeel.table.rows;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/** Finds, in a file that has field ids, the columns that bear a field's name but not its id. */
record StrayColumns(TypeVersions table, Set<Integer> inPartition, Consumer<String> notices) {
  private static final FileColumn.Shape WITHOUT_ID =
      new FileColumn.Foreign("values without a field id");

  /**
   * Returns the columns, with those that have lost their id made unreadable: nothing says whether
   * such a column is the field or the field is null.
   */
  List<FileColumn> mark(List<FileColumn> columns) {
    return mark(columns, table);
  }

  private List<FileColumn> mark(List<FileColumn> columns, TypeVersions parent) {
    Set<Integer> supplied = new HashSet<>(inPartition);
    columns.forEach(column -> column.id().ifPresent(supplied::add));
    List<FileColumn> marked = new ArrayList<>();
    for (FileColumn column : columns) {
      TypeVersions own = parent.field(column.id());
      Optional<Integer> namesake =
          own.wasCalled(column.name()) ? Optional.empty() : parent.lastCalled(column.name());
      if (namesake.isPresent() && (own.exists() || !supplied.contains(namesake.get()))) {
        int id = namesake.get();
        if (column.id().isEmpty()) {
          notices.accept("the column " + column.name() + " has no field id, and cannot be read.");
          marked.add(new FileColumn(column.name(), OptionalInt.of(id), WITHOUT_ID));
          continue;
        }
        notices.accept(
            "the column "
                + column.name()
                + " has the field id "
                + column.id().getAsInt()
                + ", and the table's column of that name has "
                + id
                + ". Columns were matched by field id.");
      }
      marked.add(markInside(column, own));
    }
    return marked;
  }

  private FileColumn markInside(FileColumn column, TypeVersions types) {
    List<FileColumn> children = column.children();
    if (column.shape() instanceof FileColumn.Struct) {
      return column.with(column.id(), mark(children, types));
    }
    List<FileColumn> parts = new ArrayList<>();
    for (FileColumn child : children) {
      TypeVersions inner = types.part(parts.size(), children.size());
      if (column.id().isPresent() && child.id().isEmpty() && inner.exists()) {
        notices.accept(
            "the parts of " + column.name() + " have no field ids, and were matched by position.");
      }
      parts.add(markInside(child, inner));
    }
    return column.with(column.id(), parts);
  }
}
