package dev.icekeel.diagnose.diff;

import dev.icekeel.query.relation.FileCounts;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.scan.FileScan;
import dev.icekeel.query.scan.MetadataColumn;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.TableState;
import dev.icekeel.table.scan.ScanTask;
import dev.icekeel.table.work.Refusal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/**
 * The rows that turn one state into another. Equal rows cancel out wherever they are stored. Of the
 * rest, two with the same row id, or else the same identifier fields, are an update.
 */
public record RowChanges(TableState from, TableState to) implements Relation {
  private static final int FIRST_ID = 2_100_000_000;
  private static final Types.NestedField CHANGE =
      Types.NestedField.optional(FIRST_ID, "_change", Types.StringType.get());
  private static final Types.NestedField CHANGED_COLUMNS =
      Types.NestedField.optional(
          FIRST_ID + 1,
          "_changed_columns",
          Types.ListType.ofOptional(FIRST_ID + 2, Types.StringType.get()));

  /** Both sides are read under the newer schema, which every file of either fits. */
  public Schema schema() {
    return from.schema().schemaId() > to.schema().schemaId() ? from.schema() : to.schema();
  }

  @Override
  public Types.StructType columns() {
    from.requireReadable();
    to.requireReadable();
    return Types.StructType.of(
        Stream.concat(Stream.of(CHANGE), schema().columns().stream()).toList());
  }

  @Override
  public List<Types.NestedField> hiddenColumns() {
    return List.of(CHANGED_COLUMNS);
  }

  @Override
  public String select(ScanRequest request, StatementContext context) throws SQLException {
    if (!from.table().metadata().uuid().equals(to.table().metadata().uuid())) {
      throw new Refusal(
          "These metadata files are of two different tables, so their rows cannot be compared.");
    }
    DifferingFiles files = DifferingFiles.of(from, to, context);
    int leftOut = context.leftOut().size();
    String rows =
        side(0, from, files.before(), context)
            + " UNION ALL "
            + side(1, to, files.after(), context);
    if (context.leftOut().size() > leftOut) {
      throw context.leftOut().get(leftOut).exception();
    }
    context.count(
        new FileCounts(
            Stream.concat(files.before().stream(), files.after().stream())
                .map(task -> task.data().file().path())
                .distinct()
                .count(),
            0));
    List<Types.NestedField> fields = schema().columns();
    String fingerprints =
        IntStream.range(0, fields.size())
            .mapToObj(i -> Fingerprint.of("c" + i, fields.get(i).type()))
            .collect(Collectors.joining(", ", "[", "]"));
    return comparison(
        fingerprints,
        rows,
        identifier(),
        request.columns().fields().stream().map(this::output).collect(Collectors.joining(", ")));
  }

  private static String comparison(
      String fingerprints, String rows, String identifier, String output) {
    return """
      WITH printed AS (SELECT *, sha256(array_to_string(prints, ';')) AS whole FROM (SELECT *, %s AS prints FROM (%s))),
      twins AS (SELECT *, count(*) OVER (PARTITION BY whole, row_id) AS twins FROM printed),
      differing AS (
        SELECT * FROM twins
        QUALIFY row_number() OVER (PARTITION BY whole, side ORDER BY twins DESC, file, pos)
          > count(*) OVER (PARTITION BY whole) - count(*) OVER (PARTITION BY whole, side)),
      by_lineage AS (
        SELECT *, %s AS identifier,
          CASE WHEN count(*) OVER w = 2 AND sum(side) OVER w = 1 THEN '#' || row_id END AS lineage
        FROM differing WINDOW w AS (PARTITION BY row_id)),
      paired AS (
        SELECT *, coalesce(lineage, CASE WHEN count(*) OVER w = 2 AND sum(side) OVER w = 1 THEN identifier END) AS pair
        FROM by_lineage WINDOW w AS (PARTITION BY lineage, identifier)),
      partnered AS (
        SELECT *, first_value(prints) OVER w AS old_prints, last_value(prints) OVER w AS new_prints,
          first_value(file) OVER w AS old_file, first_value(pos) OVER w AS old_pos
        FROM paired WINDOW w AS (PARTITION BY pair ORDER BY side ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING))
      SELECT %s FROM partnered
      ORDER BY CASE WHEN pair IS NULL THEN 1 + side ELSE 0 END,
        CASE WHEN pair IS NULL THEN file ELSE old_file END,
        CASE WHEN pair IS NULL THEN pos ELSE old_pos END, pair, side"""
        .formatted(fingerprints, rows, identifier, output);
  }

  private String side(int side, TableState state, List<ScanTask> tasks, StatementContext context)
      throws SQLException {
    var read =
        new TableState(
            state.table(),
            state.asOf(),
            state.snapshot(),
            schema(),
            state.obstacle(),
            state.notices());
    List<Types.NestedField> fields = new ArrayList<>(schema().columns());
    List<String> names =
        new ArrayList<>(IntStream.range(0, fields.size()).mapToObj(i -> "c" + i).toList());
    Stream.of(MetadataColumn.FILE, MetadataColumn.POSITION, MetadataColumn.ROW_ID)
        .forEach(column -> fields.add(column.field(read)));
    names.addAll(List.of("file", "pos", "row_id"));
    String scan =
        new FileScan(read, tasks, FileScan.Deletes.APPLY)
            .select(ScanRequest.everything(Types.StructType.of(fields)), context);
    return IntStream.range(0, fields.size())
        .mapToObj(i -> Sql.cast("#" + (i + 1), fields.get(i).type()) + " AS " + names.get(i))
        .collect(Collectors.joining(", ", "SELECT " + side + " AS side, ", " FROM (" + scan + ")"));
  }

  private String identifier() {
    List<String> parts = new ArrayList<>();
    List<Types.NestedField> fields = schema().columns();
    for (int i = 0; i < fields.size(); i++) {
      addIdentifiers("c" + i, fields.get(i), parts);
    }
    return parts.isEmpty() ? "CAST(NULL AS VARCHAR)" : String.join(" || ';' || ", parts);
  }

  private void addIdentifiers(String value, Types.NestedField field, List<String> parts) {
    if (schema().identifierFieldIds().contains(field.fieldId())) {
      parts.add(Fingerprint.of(value, field.type()));
    } else if (field.type() instanceof Types.StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        addIdentifiers(Sql.field(value, i), struct.fields().get(i), parts);
      }
    }
  }

  private String output(Types.NestedField field) {
    if (field.fieldId() == CHANGE.fieldId()) {
      return "CASE WHEN pair IS NULL THEN ['delete', 'insert'][side + 1] ELSE ['update_before', 'update_after'][side + 1] END";
    } else if (field.fieldId() == CHANGED_COLUMNS.fieldId()) {
      String names =
          Sql.names(columns()).stream().skip(1).map(Sql::text).collect(Collectors.joining(", "));
      return "CASE WHEN pair IS NOT NULL THEN list_filter(["
          + names
          + "], lambda n, i: old_prints[i] <> new_prints[i]) END";
    }
    return "c" + schema().columns().indexOf(field);
  }
}
