package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.index.FileEntries;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.rows.RowFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** Which equality deletes hold the keys of the copies, whether or not they apply to them. */
final class KeyEvidence {
  private record Key(RowPosition copy, Set<Integer> fieldIds) {}

  private record Match(RowPosition copy, String delete) {}

  private final Map<Key, String> keys = new HashMap<>();
  private final Set<Match> matches = new HashSet<>();
  private final SqlReader reader;

  KeyEvidence(SqlReader reader, List<RowCopy> copies, List<FileEntries> deletes) {
    this.reader = reader;
    deletes.stream()
        .filter(delete -> delete.entry().content() == FileContent.EQUALITY_DELETES)
        .collect(
            Collectors.groupingBy(
                delete -> fieldIds(delete.entry().file()), LinkedHashMap::new, Collectors.toList()))
        .forEach((ids, files) -> compare(copies, ids, files));
  }

  /**
   * The copy's values in the columns that a delete compares, as in "id = 7"; empty if unreadable.
   */
  Optional<String> keyOf(RowCopy copy, ContentFile delete) {
    return Optional.ofNullable(keys.get(new Key(copy.rowPosition(), fieldIds(delete))));
  }

  boolean matches(ContentFile delete, RowCopy copy) {
    return matches.contains(new Match(copy.rowPosition(), delete.path()));
  }

  private static Set<Integer> fieldIds(ContentFile delete) {
    return new TreeSet<>(delete.equalityIds().orElse(List.of()));
  }

  /**
   * Joins the copies to the deletes that compare the same columns. Those may have been dropped
   * since, so both sides are read under a schema that had them.
   */
  private void compare(List<RowCopy> copies, Set<Integer> ids, List<FileEntries> deletes) {
    Schemas schemas = reader.state().table().metadata().schemas();
    boolean plain = !ids.isEmpty();
    for (int id : ids) {
      plain &=
          schemas.column(id).filter(column -> column.isLeaf() && !column.repeated()).isPresent();
    }
    Optional<Schema> known =
        schemas.all().reversed().stream()
            .filter(schema -> ids.stream().allMatch(id -> schema.findField(id) != null))
            .findFirst();
    if (!plain || known.isEmpty()) {
      String detail =
          "deletes by the fields " + ids + ", which are not plain columns of any one schema";
      deletes.forEach(delete -> reader.damage().add(Damage.corrupt(delete.entry().path(), detail)));
      return;
    }
    TableState keyed = AllTimeSchema.of(reader.state(), TypeUtil.select(known.get(), ids));
    Map<Integer, String> columns = new TreeMap<>();
    addLeaves(keyed.schema().asStruct(), "", columns);
    String sql =
        "SELECT DISTINCT r._file, r._pos, d._file, "
            + columns.values().stream()
                .map(column -> "r" + column)
                .collect(Collectors.joining(", "))
            + " FROM copies r JOIN (VALUES "
            + copies.stream()
                .map(copy -> "(" + Sql.text(copy.path()) + ", " + copy.position() + ")")
                .collect(Collectors.joining(", "))
            + ") w(path, pos) ON r._file = w.path AND r._pos = w.pos LEFT JOIN deletes d ON "
            + columns.values().stream()
                .map(column -> "r" + column + " IS NOT DISTINCT FROM d" + column)
                .collect(Collectors.joining(" AND "));
    SqlReader.Rows found =
        reader.read(
            sql,
            Map.of(
                "copies",
                    SqlReader.everyRowOf(keyed, copies.stream().map(copy -> copy.file).distinct()),
                "deletes",
                    SqlReader.everyRowOf(
                        keyed,
                        deletes.stream().filter(delete -> holdsAll(delete.entry().file(), ids)))));
    List<String> names = columns.keySet().stream().map(schemas::nameOf).toList();
    for (Row row : found.rows()) {
      keys.put(
          new Key(RowPosition.of(row), ids),
          IntStream.range(0, names.size())
              .mapToObj(i -> names.get(i) + " = " + row.get(3 + i).text())
              .collect(Collectors.joining(", ")));
      if (!row.get(2).isNull()) {
        matches.add(new Match(RowPosition.of(row), row.get(2).text()));
      }
    }
  }

  /**
   * Whether a delete file has all these columns. One that it lacks would read as nulls, and match
   * the wrong rows.
   */
  private boolean holdsAll(ContentFile delete, Set<Integer> ids) {
    reader.progress().checkCancelled();
    Reading<Boolean> holds =
        Reading.of(
            () -> {
              var file = RowFile.open(reader.state().table().open(delete), delete.format());
              return ids.stream().allMatch(file::holds)
                  || file.columns().stream().allMatch(column -> column.id().isEmpty());
            });
    if (!holds.decoded().orElse(false)) {
      String detail = "deletes by the fields " + ids + ", not all of which it holds";
      reader.damage().add(holds.damage().orElse(Damage.corrupt(delete.path(), detail)));
    }
    return holds.decoded().orElse(false);
  }

  private static void addLeaves(
      Types.StructType struct, String above, Map<Integer, String> leaves) {
    List<String> names = Sql.names(struct);
    for (int i = 0; i < names.size(); i++) {
      Types.NestedField field = struct.fields().get(i);
      String path = above + "." + Sql.identifier(names.get(i));
      if (field.type().isStructType()) {
        addLeaves(field.type().asStructType(), path, leaves);
      } else {
        leaves.put(field.fieldId(), path);
      }
    }
  }
}
