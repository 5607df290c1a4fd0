package dev.icekeel.diagnose.explore;

import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.ColumnStatistics;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * What a manifest entry says of one column, and how the column has changed since.
 *
 * @param asWritten the column when the file was committed, where that is known
 */
public record EntryColumn(
    Column column, Status status, Optional<Column> asWritten, ColumnStatistics statistics) {
  public enum Status {
    IN_SCHEMA,
    /** It joined the schema after the file was committed. */
    ADDED_LATER,
    /** The file has statistics for it, but the schema no longer has it. */
    DROPPED,
    /** One of the specification's own, such as a position delete's file_path. */
    RESERVED,
    /** No schema has its field id. */
    UNKNOWN
  }

  /**
   * The columns of the schema that the file is read under, then any others that it has statistics
   * for.
   */
  public static List<EntryColumn> allOf(TableState state, ManifestEntry entry) {
    TableMetadata metadata = state.table().metadata();
    Map<Integer, Column> written = new HashMap<>();
    entry
        .snapshotId()
        .filter(_ -> entry.isLive())
        .flatMap(id -> metadata.snapshots().byId(id.value()))
        .flatMap(snapshot -> metadata.schemas().byId(snapshot.schemaId().orElse(-1)))
        .ifPresent(
            schema -> Column.allOf(schema).forEach(column -> written.put(column.id(), column)));
    List<EntryColumn> columns = new ArrayList<>();
    for (ColumnStatistics statistics :
        ColumnStatistics.of(entry.file(), state.schema(), metadata.schemas())) {
      Column column = statistics.column().orElseGet(() -> unknownColumn(statistics));
      Status status = status(statistics, state.schema(), written.keySet());
      columns.add(
          new EntryColumn(
              column, status, Optional.ofNullable(written.get(column.id())), statistics));
    }
    return List.copyOf(columns);
  }

  private static Column unknownColumn(ColumnStatistics statistics) {
    String name = statistics.name();
    var field = Types.NestedField.optional(statistics.fieldId(), name, Types.UnknownType.get());
    return new Column(name, field, 0, false);
  }

  private static Status status(ColumnStatistics statistics, Schema schema, Set<Integer> written) {
    int id = statistics.fieldId();
    if (statistics.column().isEmpty()) {
      return Status.UNKNOWN;
    }
    if (schema.findField(id) == null) {
      return id >= MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.fieldId()
          ? Status.RESERVED
          : Status.DROPPED;
    }
    boolean described =
        statistics.size().isPresent()
            || statistics.values().isPresent()
            || statistics.lower().isPresent();
    return described || written.isEmpty() || written.contains(id)
        ? Status.IN_SCHEMA
        : Status.ADDED_LATER;
  }

  public Optional<Bound> lower() {
    return statistics.lower();
  }

  public Optional<Bound> upper() {
    return statistics.upper();
  }

  public OptionalLong count(Metric metric) {
    return switch (metric) {
      case SIZE -> statistics.size();
      case VALUES -> statistics.values();
      case NULLS -> statistics.nulls();
      case NANS -> statistics.nans();
    };
  }

  public Optional<String> formerName() {
    return asWritten.map(Column::name).filter(name -> !name.equals(column.name()));
  }

  public Optional<Type> formerType() {
    return asWritten
        .map(Column::type)
        .filter(type -> column.isLeaf() && !type.equals(column.type()));
  }

  public boolean isAllNull() {
    return statistics.values().orElse(0) > 0 && statistics.values().equals(statistics.nulls());
  }

  public Optional<Range> range() {
    return Range.of(lower(), upper()).ifClosed();
  }

  /** Whether a predicate can name it. */
  public boolean isFilterable() {
    return status == Status.IN_SCHEMA && !column.repeated();
  }
}
