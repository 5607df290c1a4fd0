package dev.icekeel.diagnose.diff;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.SortOrder;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/**
 * What differs in how a table is defined: columns, partitioning, sort order and properties.
 *
 * @param gaps what could not be compared, and why
 */
public record DefinitionChanges(List<Change> changes, List<String> gaps) {
  /** One thing that differs. A side is empty where the thing does not exist. */
  public record Change(String subject, Optional<String> before, Optional<String> after) {}

  /** A snapshot records no properties, so they come from the metadata file that committed it. */
  public static DefinitionChanges ofSnapshots(
      LoadedTable loaded, TableState from, TableState to, Progress progress) {
    List<Change> changes = columns(from, to);
    Optional<TableMetadata> before = committing(loaded, from, progress);
    Optional<TableMetadata> after = committing(loaded, to, progress);
    if (before.isEmpty() || after.isEmpty()) {
      return new DefinitionChanges(
          changes,
          List.of(
              "Partitioning, sort order and properties were not compared: the metadata file that committed "
                  + DiffEnds.name(before.isEmpty() ? from : to)
                  + " is no longer in the log or cannot be read."));
    }
    changes.addAll(compare(settings(before.get()), settings(after.get())));
    return new DefinitionChanges(changes, List.of());
  }

  public static DefinitionChanges ofMetadataFiles(Table from, Table to) {
    List<Change> changes = columns(from.now(), to.now());
    changes.addAll(compare(settings(from.metadata()), settings(to.metadata())));
    changes.addAll(compare(history(from.metadata()), history(to.metadata())));
    return new DefinitionChanges(changes, List.of());
  }

  private static Optional<TableMetadata> committing(
      LoadedTable loaded, TableState state, Progress progress) {
    TableMetadata current = state.table().metadata();
    if (state.snapshot().isEmpty() || state.asOf().equals(AsOf.NOW)) {
      return Optional.of(current);
    }
    Snapshot snapshot = state.snapshot().get();
    Optional<TableMetadata> first =
        current.metadataLog().stream()
            .filter(entry -> !entry.writtenAt().isBefore(snapshot.committedAt()))
            .map(entry -> read(loaded, entry.file(), progress))
            .filter(
                read -> read.isEmpty() || read.get().snapshots().byId(snapshot.id()).isPresent())
            .findFirst()
            .orElse(Optional.of(current));
    // Where the log has been trimmed, its first file may be of a later commit.
    boolean logReachesBack =
        current.metadataLog().stream()
            .anyMatch(entry -> !entry.writtenAt().isAfter(snapshot.committedAt()));
    return first.filter(
        metadata ->
            logReachesBack || metadata.lastUpdated().equals(Optional.of(snapshot.committedAt())));
  }

  private static Optional<TableMetadata> read(LoadedTable loaded, String path, Progress progress) {
    try {
      Reading<TableMetadata> reading = loaded.atMetadataFile(path, progress).metadata();
      return reading.decoded().filter(_ -> reading.damage().isEmpty());
    } catch (Refusal _) {
      return Optional.empty();
    }
  }

  private static List<Change> columns(TableState from, TableState to) {
    return compare(columns(from.schema()), columns(to.schema()));
  }

  private static Map<String, String> columns(Schema schema) {
    Map<String, String> facts = new LinkedHashMap<>();
    for (Column column : Column.allOf(schema)) {
      Types.NestedField field = column.field();
      facts.put(
          "column " + column.id(),
          column.name()
              + " "
              + column.typeText()
              + (field.isRequired() ? " not null" : "")
              + (schema.identifierFieldIds().contains(column.id()) ? ", identifier" : "")
              + (field.writeDefaultLiteral() == null
                  ? ""
                  : ", default " + field.writeDefaultLiteral())
              + (field.doc() == null ? "" : " (" + field.doc() + ")"));
    }
    return facts;
  }

  private static Map<String, String> settings(TableMetadata metadata) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("format version", Integer.toString(metadata.formatVersion()));
    metadata.uuid().ifPresent(uuid -> facts.put("table UUID", uuid));
    metadata.location().ifPresent(location -> facts.put("location", location));
    for (PartitionField field :
        metadata.defaultSpec().map(PartitionSpec::fields).orElse(List.of())) {
      facts.put(
          "partition field " + field.id(),
          field.name() + " = " + field.transform().text() + ofColumns(field.sourceIds()));
    }
    metadata
        .sortOrder(metadata.defaultSortOrderId().orElse(0))
        .filter(order -> !order.fields().isEmpty())
        .ifPresent(order -> facts.put("sort order", describe(order)));
    new TreeMap<>(metadata.properties())
        .forEach((key, value) -> facts.put("property " + key, value));
    return facts;
  }

  private static String describe(SortOrder order) {
    var text = new StringJoiner(", ");
    for (SortOrder.Field field : order.fields()) {
      String key = field.transform().text() + ofColumns(field.sourceIds());
      text.add(key + " " + field.direction() + " " + field.nullOrder());
    }
    return text.toString();
  }

  private static String ofColumns(List<Integer> ids) {
    return " of column " + ShortText.commaSeparated(ids);
  }

  private static Map<String, String> history(TableMetadata metadata) {
    Map<String, String> facts = new LinkedHashMap<>();
    for (SnapshotRef ref : new TreeMap<>(metadata.refs()).values()) {
      facts.put(
          (ref.isBranch() ? "branch " : "tag ") + ref.name(), Long.toString(ref.snapshotId()));
    }
    for (Snapshot snapshot : metadata.snapshots().inOrder()) {
      String operation = snapshot.operation().orElse("commit");
      facts.put(
          "snapshot " + snapshot.id(),
          operation + " at " + Quantities.instant(snapshot.committedAt()));
    }
    Stream.concat(metadata.statistics().stream(), metadata.partitionStatistics().stream())
        .forEach(file -> facts.put("statistics " + FileNames.of(file.path()), file.path()));
    return facts;
  }

  private static List<Change> compare(Map<String, String> before, Map<String, String> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .map(
            key ->
                new Change(
                    key, Optional.ofNullable(before.get(key)), Optional.ofNullable(after.get(key))))
        .filter(change -> !change.before().equals(change.after()))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
