package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.query.file.FileColumn;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Which of the table's columns each column of a file is read as, by Iceberg Java's rules. */
public final class Matching {
  /** What Hive calls a column whose name it did not store. */
  private static final Pattern PLACEHOLDER = Pattern.compile("_col\\d+");

  public enum Basis {
    FIELD_IDS,
    NAME_MAPPING,
    POSITION
  }

  /**
   * A column that is not read under its own name.
   *
   * @param readAs empty if it is not read at all
   */
  public record Stray(String name, Optional<Column> readAs) {}

  private final Columns columns;
  private final Partition partition;
  private final Basis basis;
  private final List<ColumnMatch> matches = new ArrayList<>();
  private final List<Stray> unreferenced = new ArrayList<>();

  Matching(List<FileColumn> stored, DecodedEntry entry, Optional<MappedFields> mapping) {
    columns = entry.columns();
    partition = entry.file().partition();
    boolean hasIds =
        stored.stream().flatMap(FileColumn::tree).anyMatch(column -> column.id().isPresent());
    basis = hasIds ? Basis.FIELD_IDS : mapping.isPresent() ? Basis.NAME_MAPPING : Basis.POSITION;
    if (entry.file().content() == FileContent.POSITION_DELETES) {
      for (int i = 0; i < stored.size(); i++) {
        FileColumn field = stored.get(i);
        for (Types.NestedField reserved :
            List.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS)) {
          if (field.id().isPresent()
              ? field.id().getAsInt() == reserved.fieldId()
              : field.name().equals(reserved.name())) {
            matches.add(
                new ColumnMatch(
                    field,
                    List.of(field.name()),
                    List.of(i),
                    new Column(reserved.name(), reserved, 0, false)));
          }
        }
      }
    } else {
      walk(stored, columns.schema().asStruct(), mapping.orElse(null), List.of(), List.of());
    }
  }

  public Basis basis() {
    return basis;
  }

  public List<Stray> unreferenced() {
    return unreferenced;
  }

  /** Nothing where columns have strayed, since any other fault would be an echo of that. */
  public List<ColumnMatch> matches() {
    return unreferenced.isEmpty() ? matches : List.of();
  }

  /** The primitive columns outside lists and maps whose type fits. */
  public List<ColumnMatch> comparable() {
    return matches().stream()
        .filter(
            match ->
                match.column().type().isPrimitiveType()
                    && !match.column().repeated()
                    && match.fit() != ColumnMatch.Fit.WRONG)
        .toList();
  }

  public boolean lacks(int fieldId) {
    return unreferenced.isEmpty()
        && matches.stream().noneMatch(match -> match.column().id() == fieldId);
  }

  private void walk(
      List<FileColumn> stored,
      Type.NestedType parent,
      @Nullable MappedFields mapping,
      List<String> path,
      List<Integer> positions) {
    for (int i = 0; i < stored.size(); i++) {
      FileColumn field = stored.get(i);
      Types.NestedField namesake =
          parent.isStructType()
              ? namesake(parent.asStructType(), field.name())
              : parent.fields().get(i);
      String name = parent.isStructType() || namesake == null ? field.name() : namesake.name();
      MappedField mapped =
          mapping == null
              ? null
              : mapping.fields().stream()
                  .filter(each -> each.names().contains(name))
                  .findFirst()
                  .orElse(null);
      Integer id =
          idOf(
              field,
              mapped,
              parent.isStructType() && (path.isEmpty() || basis != Basis.POSITION)
                  ? null
                  : namesake,
              path.isEmpty() ? i : -1);
      Optional<Column> column = Optional.ofNullable(id).flatMap(columns::byId);
      List<String> fieldPath = Stream.concat(path.stream(), Stream.of(field.name())).toList();
      if (parent.isStructType() && hasStrayed(field, id, namesake, stored)) {
        unreferenced.add(new Stray(String.join(".", fieldPath), column));
      } else if (column.isPresent()) {
        var match =
            new ColumnMatch(
                field,
                fieldPath,
                Stream.concat(positions.stream(), Stream.of(i)).toList(),
                column.get());
        matches.add(match);
        if (column.get().type().isNestedType() && match.fit() != ColumnMatch.Fit.WRONG) {
          walk(
              field.children(),
              column.get().type().asNestedType(),
              mapped == null ? null : mapped.nestedMapping(),
              fieldPath,
              match.positions());
        }
      }
    }
  }

  private @Nullable Integer idOf(
      FileColumn field,
      @Nullable MappedField mapped,
      Types.@Nullable NestedField implied,
      int topPosition) {
    if (field.id().isPresent()) {
      return field.id().getAsInt();
    }
    if (mapped != null) {
      return mapped.id();
    }
    if (basis == Basis.POSITION && topPosition >= 0) {
      return topPosition + 1;
    }
    return implied == null ? null : Integer.valueOf(implied.fieldId());
  }

  private boolean hasStrayed(
      FileColumn field,
      @Nullable Integer id,
      Types.@Nullable NestedField namesake,
      List<FileColumn> siblings) {
    if (id != null && columns.wasEverNamed(id, field.name())) {
      return false;
    }
    if (namesake == null) {
      return basis == Basis.POSITION
          && id != null
          && columns.schema().findField(id) != null
          && !PLACEHOLDER.matcher(field.name()).matches();
    }
    boolean isSupplied =
        partition.identityOf(namesake.fieldId()).isPresent()
            || siblings.stream()
                .anyMatch(other -> other.id().equals(OptionalInt.of(namesake.fieldId())));
    return (id != null && columns.schema().findField(id) != null) || !isSupplied;
  }

  private static Types.@Nullable NestedField namesake(Types.StructType struct, String name) {
    Types.NestedField exact = struct.field(name);
    return exact != null
        ? exact
        : struct.fields().stream()
            .filter(field -> field.name().equalsIgnoreCase(name))
            .findFirst()
            .orElse(null);
  }
}
