package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.FieldIds;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Pairs a file's columns with the table's as Iceberg Java would, and finds those that are not read
 * under their own name.
 *
 * <p>{@link FieldIds} gives the ids that come from a name mapping or a top-level position. Queries
 * go on to guess the rest from every name that a field has had, and refuse where that is unsafe. A
 * check must instead say what other engines will read, so this class adds their rule: the parts of
 * a list or a map go by their place, and the fields inside a file without ids by today's names.
 */
public final class ColumnMatcher {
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
  private final List<FileColumn> asWritten;

  ColumnMatcher(RowFile file, DecodedEntry entry, Optional<MappedFields> mapping) {
    columns = entry.columns();
    partition = entry.file().partition();
    asWritten = file.columns();
    List<FileColumn> stored = asWritten;
    if (stored.stream().flatMap(FileColumn::tree).anyMatch(column -> column.id().isPresent())) {
      basis = Basis.FIELD_IDS;
    } else {
      basis = mapping.isPresent() ? Basis.NAME_MAPPING : Basis.POSITION;
    }
    if (entry.file().content() == FileContent.POSITION_DELETES) {
      matchPositionDeletes(FieldIds.ofPositionDeletes(file).columns());
      return;
    }
    if (mapping.isPresent()) {
      stored = FieldIds.mapped(stored, mapping.get());
    } else if (basis == Basis.POSITION) {
      stored = FieldIds.byPosition(stored);
    }
    walk(stored, columns.schema().asStruct(), List.of(), List.of());
  }

  public Basis basis() {
    return basis;
  }

  public List<Stray> unreferenced() {
    return unreferenced;
  }

  /** Nothing where columns have strayed, since any other fault would be an echo of that. */
  public List<ColumnMatch> matches() {
    return unreferenced.isEmpty() && firstRepeated().isEmpty() ? matches : List.of();
  }

  /** The primitive columns whose type fits, at any depth. */
  public List<ColumnMatch> leaves() {
    return matches().stream()
        .filter(
            match ->
                match.column().type().isPrimitiveType() && match.fit() != ColumnMatch.Fit.WRONG)
        .toList();
  }

  /**
   * The first column that has no id of its own in a file that has some. No name mapping helps it.
   */
  public Optional<Column> firstWithoutId() {
    if (basis != Basis.FIELD_IDS) {
      return Optional.empty();
    }
    return matches().stream()
        .filter(match -> written(match).id().isEmpty())
        .map(ColumnMatch::column)
        .filter(columns::isCurrent)
        .findFirst();
  }

  /** The first of the table's columns that the file has twice. */
  public Optional<Column> firstRepeated() {
    Set<Integer> seen = new HashSet<>();
    for (ColumnMatch match : matches) {
      if (!seen.add(match.column().id())) {
        return Optional.of(match.column());
      }
    }
    return Optional.empty();
  }

  private FileColumn written(ColumnMatch match) {
    FileColumn column = asWritten.get(match.positions().getFirst());
    for (int position : match.positions().subList(1, match.positions().size())) {
      column = column.children().get(position);
    }
    return column;
  }

  public boolean lacks(int fieldId) {
    return unreferenced.isEmpty()
        && matches.stream().noneMatch(match -> match.column().id() == fieldId);
  }

  private void matchPositionDeletes(List<FileColumn> stored) {
    for (int i = 0; i < stored.size(); i++) {
      FileColumn field = stored.get(i);
      for (Types.NestedField reserved :
          List.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS)) {
        if (field.hasId(reserved.fieldId())) {
          var column = new Column(reserved.name(), reserved, 0, false);
          matches.add(new ColumnMatch(field, List.of(field.name()), List.of(i), column));
        }
      }
    }
  }

  private void walk(
      List<FileColumn> stored, Type.NestedType parent, List<String> path, List<Integer> positions) {
    for (int i = 0; i < stored.size(); i++) {
      FileColumn field = stored.get(i);
      Types.NestedField namesake =
          parent.isStructType()
              ? namesake(parent.asStructType(), field.name())
              : parent.fields().get(i);
      // The parts of lists and maps need no id, nor does anything inside a file that has none.
      Integer id = null;
      if (field.id().isPresent()) {
        id = field.id().getAsInt();
      } else if (namesake != null && (!parent.isStructType() || basis == Basis.POSITION)) {
        id = namesake.fieldId();
      }
      Optional<Column> column = Optional.ofNullable(id).flatMap(columns::byId);
      List<String> fieldPath = Stream.concat(path.stream(), Stream.of(field.name())).toList();
      if (parent.isStructType() && hasStrayed(field, id, namesake, stored)) {
        unreferenced.add(new Stray(String.join(".", fieldPath), column));
      } else if (column.isPresent()) {
        List<Integer> fieldPositions = Stream.concat(positions.stream(), Stream.of(i)).toList();
        var match = new ColumnMatch(field, fieldPath, fieldPositions, column.get());
        matches.add(match);
        Type type = column.get().type();
        if (type.isNestedType() && match.fit() != ColumnMatch.Fit.WRONG) {
          walk(field.children(), type.asNestedType(), fieldPath, fieldPositions);
        }
      }
    }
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
            || (basis != Basis.POSITION
                && siblings.stream().anyMatch(other -> other.hasId(namesake.fieldId())));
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
