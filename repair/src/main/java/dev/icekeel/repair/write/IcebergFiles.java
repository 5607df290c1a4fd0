package dev.icekeel.repair.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.repair.change.DraftEntry;
import dev.icekeel.repair.change.DraftFile;
import dev.icekeel.repair.change.Listings;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;

/** Puts partition specs, partitions and files into the forms that Iceberg's writers take. */
final class IcebergFiles {
  private final TableMetadata metadata;
  private final JsonNode json;
  private final Map<Integer, PartitionSpec> specs = new HashMap<>();

  IcebergFiles(TableMetadata metadata, JsonNode json) {
    this.metadata = metadata;
    this.json = json;
  }

  PartitionSpec spec(int id) {
    return specs.computeIfAbsent(id, this::bind);
  }

  /**
   * Binds a spec to the current schema, with the source columns that have been dropped put back.
   */
  private PartitionSpec bind(int id) {
    Schema current = metadata.schemas().current().orElseThrow();
    var spec =
        metadata
            .spec(id)
            .orElseThrow(
                () ->
                    new Refusal(
                        "A manifest cannot be written, because the table has no partition spec "
                            + id
                            + "."));
    List<Types.NestedField> columns = new ArrayList<>(current.columns());
    spec.fields().stream()
        .flatMap(field -> field.sourceIds().stream())
        .distinct()
        .filter(source -> current.findField(source) == null)
        .flatMap(source -> metadata.schemas().column(source).stream())
        .forEach(
            column ->
                columns.add(
                    Types.NestedField.optional(
                        column.id(), "dropped_" + column.id(), column.type())));
    ObjectNode definition = JsonNodeFactory.instance.objectNode().put("spec-id", id);
    definition.set(
        "fields",
        json.path("partition-specs")
            .valueStream()
            .filter(each -> each.path("spec-id").asInt() == id)
            .map(each -> each.path("fields"))
            .findFirst()
            .orElse(json.path("partition-spec")));
    return PartitionSpecParser.fromJson(
        new Schema(current.schemaId(), columns, current.identifierFieldIds()), definition);
  }

  PartitionData partition(Partition partition) {
    Types.StructType type = spec(partition.specId()).partitionType();
    if (!partition.complete()) {
      throw new Refusal(
          "A manifest cannot be written, because its entries lack a field of partition spec "
              + partition.specId()
              + ".");
    }
    var data = new PartitionData(type);
    for (int i = 0; i < partition.items().size(); i++) {
      Partition.Item item = partition.items().get(i);
      if (item.value().isPresent()) {
        Value value = item.value().get();
        // Iceberg decodes a string to a buffer, which its writer does not take.
        if (value instanceof Value.Text(String text)) {
          data.set(i, text);
        } else {
          data.set(
              i,
              Conversions.fromByteBuffer(
                  item.field().resultType().orElseThrow(),
                  Listings.serialize(item.field(), value)));
        }
      }
    }
    return data;
  }

  DataFile dataFile(DraftEntry entry) {
    DraftFile file = entry.file();
    DataFiles.Builder builder =
        DataFiles.builder(spec(file.partition().specId()))
            .withPath(file.path())
            .withFormat(file.format())
            .withFileSizeInBytes(file.size())
            .withMetrics(file.metrics());
    if (!file.partition().items().isEmpty()) {
      builder.withPartition(partition(file.partition()));
    }
    if (!file.splitOffsets().isEmpty()) {
      builder.withSplitOffsets(file.splitOffsets());
    }
    file.keyMetadata().map(Bytes::buffer).ifPresent(builder::withEncryptionKeyMetadata);
    file.sortOrderId().ifPresent(id -> builder.withSortOrderId((int) id));
    entry
        .firstRowId()
        .filter(id -> !id.inherited())
        .map(Inheritable::value)
        .ifPresent(builder::withFirstRowId);
    return builder.build();
  }

  DeleteFile deleteFile(DraftEntry entry) {
    DraftFile file = entry.file();
    FileMetadata.Builder builder =
        FileMetadata.deleteFileBuilder(spec(file.partition().specId()))
            .withPath(file.path())
            .withFormat(file.format())
            .withFileSizeInBytes(file.size())
            .withMetrics(file.metrics());
    if (file.content() == FileContent.EQUALITY_DELETES) {
      builder.ofEqualityDeletes(file.equalityIds().stream().mapToInt(id -> id).toArray());
    } else {
      builder.ofPositionDeletes();
    }
    if (!file.partition().items().isEmpty()) {
      builder.withPartition(partition(file.partition()));
    }
    if (!file.splitOffsets().isEmpty()) {
      builder.withSplitOffsets(file.splitOffsets());
    }
    file.keyMetadata().map(Bytes::buffer).ifPresent(builder::withEncryptionKeyMetadata);
    file.target().ifPresent(builder::withReferencedDataFile);
    file.vector()
        .ifPresent(
            range ->
                builder.withContentOffset(range.offset()).withContentSizeInBytes(range.length()));
    return builder.build();
  }
}
