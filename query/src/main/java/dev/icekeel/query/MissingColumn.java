package dev.icekeel.query;

import dev.icekeel.query.engine.EngineError;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;

/** Explains a column that the table has at another time than the one that is being read. */
final class MissingColumn {
  private static final Pattern NAMED =
      Pattern.compile("(?:Referenced column|column named|Could not find key|Column) \"+([^\"]+)\"");

  private MissingColumn() {}

  static Optional<String> explain(EngineError error, List<TableState> states) {
    Matcher named = NAMED.matcher(error.message());
    if (!error.kind().equals("binder") || !named.find()) {
      return Optional.empty();
    }
    return states.stream().flatMap(state -> explain(named.group(1), state).stream()).findFirst();
  }

  private static Optional<String> explain(String name, TableState state) {
    if (find(name, state.schema()).isPresent()) {
      return Optional.empty();
    }
    List<Schema> schemas = state.table().metadata().schemas().all();
    return schemas.reversed().stream()
        .flatMap(
            schema -> find(name, schema).map(column -> explain(column, schema, state)).stream())
        .findFirst();
  }

  private static Optional<Column> find(String name, Schema schema) {
    return Column.allOf(schema).stream()
        .filter(column -> column.field().name().equalsIgnoreCase(name))
        .findFirst();
  }

  private static String explain(Column column, Schema having, TableState state) {
    TableMetadata metadata = state.table().metadata();
    String subject = "Column " + column.name() + " of " + state.table().name();
    String when =
        state
            .snapshot()
            .filter(_ -> !state.asOf().equals(AsOf.NOW))
            .map(snapshot -> "at snapshot " + label(snapshot, metadata))
            .orElse("now");
    String otherName = state.schema().findColumnName(column.id());
    if (otherName != null) {
      return subject + " is called " + otherName + " " + when + ".";
    }
    List<Snapshot> holding =
        metadata.snapshots().inOrder().stream()
            .filter(snapshot -> hasColumn(snapshot, column, metadata))
            .toList();
    if (having.schemaId() < state.schema().schemaId()) {
      return subject
          + " has been dropped, and does not exist "
          + when
          + "."
          + (holding.isEmpty()
              ? ""
              : " The last snapshot with it is " + label(holding.getLast(), metadata) + ".");
    }
    return subject
        + " did not exist yet "
        + when
        + ". It was added "
        + (holding.isEmpty()
            ? "after the last snapshot, so only the table as it is now has it."
            : "just before snapshot " + label(holding.getFirst(), metadata) + ".");
  }

  private static boolean hasColumn(Snapshot snapshot, Column column, TableMetadata metadata) {
    return snapshot.schemaId().isPresent()
        && metadata
            .schemas()
            .byId(snapshot.schemaId().getAsInt())
            .map(schema -> schema.findField(column.id()))
            .isPresent();
  }

  private static String label(Snapshot snapshot, TableMetadata metadata) {
    return metadata.snapshots().label(snapshot)
        + " ("
        + snapshot.id()
        + ", "
        + Quantities.instant(snapshot.committedAt())
        + ")";
  }
}
