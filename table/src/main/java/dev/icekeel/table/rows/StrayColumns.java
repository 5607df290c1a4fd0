package dev.icekeel.table.rows;

import dev.icekeel.table.metadata.Schemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Finds, in a file that has field ids, the columns that bear a field's name but not its id. */
record StrayColumns(Schemas schemas, Set<Integer> inPartition, Consumer<String> notices) {
  private static final FileColumn.Shape WITHOUT_ID =
      new FileColumn.Foreign("values without a field id");

  /**
   * Returns the columns, with those that have lost their id made unreadable: nothing says whether
   * such a column is the field or the field is null.
   */
  List<FileColumn> mark(List<FileColumn> columns) {
    return mark(columns, schemas.all().stream().<Type>map(Schema::asStruct).toList());
  }

  /** Takes the type that the columns' parent has in each schema. */
  private List<FileColumn> mark(List<FileColumn> columns, List<Type> parents) {
    List<Types.NestedField> fields =
        parents.stream()
            .filter(Type::isStructType)
            .flatMap(struct -> struct.asStructType().fields().stream())
            .toList()
            .reversed();
    Map<Integer, List<Types.NestedField>> versions =
        fields.stream().collect(Collectors.groupingBy(Types.NestedField::fieldId));
    Set<Integer> supplied = new HashSet<>(inPartition);
    columns.forEach(column -> column.id().ifPresent(supplied::add));
    List<FileColumn> marked = new ArrayList<>();
    for (FileColumn column : columns) {
      List<Types.NestedField> own =
          column.id().isPresent()
              ? versions.getOrDefault(column.id().getAsInt(), List.of())
              : List.of();
      Optional<Types.NestedField> namesake =
          own.stream().anyMatch(field -> bearsNameOf(column, field))
              ? Optional.empty()
              : fields.stream().filter(field -> bearsNameOf(column, field)).findFirst();
      if (namesake.isPresent()
          && (!own.isEmpty() || !supplied.contains(namesake.get().fieldId()))) {
        int id = namesake.get().fieldId();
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
      marked.add(markInside(column, own.stream().map(Types.NestedField::type).toList().reversed()));
    }
    return marked;
  }

  private FileColumn markInside(FileColumn column, List<Type> types) {
    List<FileColumn> children = column.children();
    if (column.shape() instanceof FileColumn.Struct) {
      return column.with(column.id(), mark(children, types));
    }
    List<FileColumn> parts = new ArrayList<>();
    for (FileColumn child : children) {
      List<Type> inner =
          types.stream()
              .filter(
                  type ->
                      type.isNestedType() && type.asNestedType().fields().size() == children.size())
              .map(type -> type.asNestedType().fields().get(parts.size()).type())
              .toList();
      if (column.id().isPresent() && child.id().isEmpty() && !inner.isEmpty()) {
        notices.accept(
            "the parts of " + column.name() + " have no field ids, and were matched by position.");
      }
      parts.add(markInside(child, inner));
    }
    return column.with(column.id(), parts);
  }

  private static boolean bearsNameOf(FileColumn column, Types.NestedField field) {
    return field.name().equalsIgnoreCase(column.name());
  }
}
