package dev.icekeel.query.metadata;

import static dev.icekeel.query.metadata.MetadataField.bigint;
import static dev.icekeel.query.metadata.MetadataField.instant;
import static dev.icekeel.query.metadata.MetadataField.integer;
import static dev.icekeel.query.metadata.MetadataField.text;
import static dev.icekeel.query.metadata.MetadataField.widen;

import dev.icekeel.query.relation.Relation;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.MetadataLogEntry;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotLogEntry;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Types;

/** The metadata tables that need nothing but the metadata file. */
final class HistoryTables {
  private HistoryTables() {}

  static Relation snapshots(TableState state) {
    List<MetadataField<Snapshot>> fields =
        List.of(
            instant("committed_at", snapshot -> Optional.of(snapshot.committedAt())),
            bigint("snapshot_id", snapshot -> OptionalLong.of(snapshot.id())),
            bigint("parent_id", Snapshot::parentId),
            text("operation", Snapshot::operation),
            text("manifest_list", Snapshot::manifestList),
            MetadataField.map(
                "summary",
                Types.StringType.get(),
                Types.StringType.get(),
                HistoryTables::summaryWithoutOperation));
    return listing(state, fields, "snapshots", state.table().metadata().snapshots().listed());
  }

  static Relation history(TableState state) {
    TableMetadata metadata = state.table().metadata();
    Snapshots snapshots = metadata.snapshots();
    Set<Long> ancestors =
        metadata.currentSnapshot().map(snapshots::ancestry).orElse(List.of()).stream()
            .map(Snapshot::id)
            .collect(Collectors.toSet());
    List<MetadataField<SnapshotLogEntry>> fields =
        List.of(
            instant("made_current_at", entry -> Optional.of(entry.madeCurrentAt())),
            bigint("snapshot_id", entry -> OptionalLong.of(entry.snapshotId())),
            bigint(
                "parent_id",
                entry ->
                    snapshots
                        .byId(entry.snapshotId())
                        .map(Snapshot::parentId)
                        .orElse(OptionalLong.empty())),
            new MetadataField.Scalar<>(
                "is_current_ancestor",
                Types.BooleanType.get(),
                entry -> Optional.of(new Value.Bool(ancestors.contains(entry.snapshotId())))));
    return listing(state, fields, "snapshot-log", metadata.snapshotLog());
  }

  static Relation refs(TableState state) {
    List<MetadataField<SnapshotRef>> fields =
        List.of(
            text("name", ref -> Optional.of(ref.name())),
            text("type", ref -> Optional.of(ref.isBranch() ? "BRANCH" : "TAG")),
            bigint("snapshot_id", ref -> OptionalLong.of(ref.snapshotId())),
            bigint("max_reference_age_in_ms", SnapshotRef::maxRefAgeMs),
            integer("min_snapshots_to_keep", ref -> widen(ref.minSnapshotsToKeep())),
            bigint("max_snapshot_age_in_ms", SnapshotRef::maxSnapshotAgeMs));
    return listing(state, fields, "refs", state.table().metadata().refs().values());
  }

  static Relation metadataLog(TableState state) {
    TableMetadata metadata = state.table().metadata();
    var currentSince = new TreeMap<Instant, Long>();
    metadata
        .snapshotLog()
        .forEach(entry -> currentSince.put(entry.madeCurrentAt(), entry.snapshotId()));
    Function<MetadataLogEntry, Optional<Long>> latestId =
        entry ->
            Optional.ofNullable(currentSince.floorEntry(entry.writtenAt()))
                .map(Map.Entry::getValue);
    Function<MetadataLogEntry, Optional<Snapshot>> latest =
        entry -> latestId.apply(entry).flatMap(metadata.snapshots()::byId);
    List<MetadataField<MetadataLogEntry>> fields =
        List.of(
            instant("timestamp", entry -> Optional.of(entry.writtenAt())),
            text("file", entry -> Optional.of(entry.file())),
            bigint(
                "latest_snapshot_id",
                entry -> latestId.apply(entry).map(OptionalLong::of).orElse(OptionalLong.empty())),
            integer(
                "latest_schema_id",
                entry ->
                    widen(latest.apply(entry).map(Snapshot::schemaId).orElse(OptionalInt.empty()))),
            bigint(
                "latest_sequence_number",
                entry ->
                    latest.apply(entry).stream().mapToLong(Snapshot::sequenceNumber).findFirst()));
    List<MetadataLogEntry> log = new ArrayList<>(metadata.metadataLog());
    metadata
        .lastUpdated()
        .ifPresent(
            time -> log.add(new MetadataLogEntry(time, state.table().metadataFile().path())));
    return listing(state, fields, "metadata-log", log);
  }

  static Relation properties(TableState state) {
    List<MetadataField<Map.Entry<String, String>>> fields =
        List.of(
            text("key", property -> Optional.of(property.getKey())),
            text("value", property -> Optional.of(property.getValue())));
    return listing(state, fields, "properties", state.table().metadata().properties().entrySet());
  }

  private static Optional<Map<String, String>> summaryWithoutOperation(Snapshot snapshot) {
    Map<String, String> summary = new LinkedHashMap<>(snapshot.summary());
    summary.remove("operation");
    return snapshot.summary().isEmpty() ? Optional.empty() : Optional.of(summary);
  }

  private static <R> Relation listing(
      TableState state, List<MetadataField<R>> fields, String jsonKey, Collection<R> rows) {
    return new JavaRelation<>(
        fields,
        context -> {
          ManifestSource.requireAllItems(state.table(), jsonKey, context);
          state.notices().forEach(context::notice);
          return rows.stream();
        });
  }
}
