package dev.icekeel.query.metadata;

import static dev.icekeel.query.metadata.MetadataField.bigint;
import static dev.icekeel.query.metadata.MetadataField.integer;

import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.PartitionColumns;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code $partitions}: totals over the live files of each partition, before deletes are applied.
 */
final class PartitionsTable {
  private PartitionsTable() {}

  /** Specs with the same fields share their partitions. */
  private record Key(long fieldsInSpec, List<Optional<Value>> values) {}

  private static final class Totals {
    private final Map<FileContent, Long> rows = new EnumMap<>(FileContent.class);
    private final Map<FileContent, Long> files = new EnumMap<>(FileContent.class);
    private Partition partition;
    private long dataBytes;
    private Optional<Snapshot> lastUpdate = Optional.empty();

    Totals(Partition partition) {
      this.partition = partition;
    }

    void add(ContentFile file, Partition own, Optional<Snapshot> addedIn) {
      rows.merge(file.content(), file.recordCount(), Long::sum);
      files.merge(file.content(), 1L, Long::sum);
      dataBytes += file.content() == FileContent.DATA ? file.sizeInBytes() : 0;
      if (addedIn.isPresent()
          && (lastUpdate.isEmpty()
              || addedIn.get().committedAt().isAfter(lastUpdate.get().committedAt()))) {
        lastUpdate = addedIn;
        partition = own;
      }
    }
  }

  static Relation of(TableState state) {
    List<MetadataField<Totals>> fields =
        new ArrayList<>(FileTables.partition(state, totals -> totals.partition));
    if (!fields.isEmpty()) {
      fields.add(integer("spec_id", totals -> OptionalLong.of(totals.partition.specId())));
    }
    fields.addAll(counts("", FileContent.DATA));
    fields.add(
        bigint("total_data_file_size_in_bytes", totals -> OptionalLong.of(totals.dataBytes)));
    fields.addAll(counts("position_delete_", FileContent.POSITION_DELETES));
    fields.addAll(counts("equality_delete_", FileContent.EQUALITY_DELETES));
    fields.add(
        MetadataField.instant(
            "last_updated_at", totals -> totals.lastUpdate.map(Snapshot::committedAt)));
    fields.add(
        bigint(
            "last_updated_snapshot_id",
            totals -> totals.lastUpdate.stream().mapToLong(Snapshot::id).findFirst()));
    return new JavaRelation<>(fields, context -> totals(state, context));
  }

  private static List<MetadataField<Totals>> counts(String prefix, FileContent content) {
    return List.of(
        bigint(
            prefix + "record_count",
            totals -> OptionalLong.of(totals.rows.getOrDefault(content, 0L))),
        integer(
            prefix + "file_count",
            totals -> OptionalLong.of(totals.files.getOrDefault(content, 0L))));
  }

  private static Stream<Totals> totals(TableState state, StatementContext context) {
    TableMetadata metadata = state.table().metadata();
    List<PartitionField> columns = PartitionColumns.of(metadata, state.schema());
    Set<Integer> columnIds = columns.stream().map(PartitionField::id).collect(Collectors.toSet());
    Map<Key, Totals> byPartition = new LinkedHashMap<>();
    new ManifestSource(state, ManifestSource.Scope.ONE_SNAPSHOT, context)
        .liveEntries(_ -> true)
        .forEachOrdered(
            entry -> {
              Partition partition = entry.file().partition();
              if (!partition.complete()) {
                context.leaveOut(
                    Damage.corrupt(
                        entry.manifest().path(), "has partitions that fit no partition spec"));
                return;
              }
              long fields =
                  partition.items().stream()
                      .filter(item -> columnIds.contains(item.field().id()))
                      .count();
              var key = new Key(fields, columns.stream().map(partition::valueOf).toList());
              Optional<Snapshot> addedIn =
                  entry.snapshotId().flatMap(id -> metadata.snapshots().byId(id.value()));
              byPartition
                  .computeIfAbsent(key, _ -> new Totals(partition))
                  .add(entry.file(), partition, addedIn);
            });
    return byPartition.values().stream();
  }
}
