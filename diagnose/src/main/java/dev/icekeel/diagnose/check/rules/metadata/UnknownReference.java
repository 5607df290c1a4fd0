package dev.icekeel.diagnose.check.rules.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.ReadManifest;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.index.KnownManifest;
import dev.icekeel.diagnose.index.KnownStatistics;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

final class UnknownReference extends Check
    implements CheckStage.OnMetadata, CheckStage.OnManifest, CheckStage.OnEntry {
  UnknownReference() {
    super(Rule.UNKNOWN_REFERENCE);
  }

  @Override
  public void metadata(CheckContext table) {
    pointer(table, "current-schema-id", "schemas", "schema-id");
    pointer(table, "default-spec-id", "partition-specs", "spec-id");
    if (table.metadata().defaultSortOrderId().orElse(0) != 0) {
      pointer(table, "default-sort-order-id", "sort-orders", "order-id");
    }
    snapshots(table);
    TableMetadata metadata = table.metadata();
    for (JsonNode schema : table.json().path("schemas")) {
      metadata
          .schemas()
          .byId(schema.path("schema-id").asInt())
          .ifPresent(
              parsed ->
                  schema
                      .path("identifier-field-ids")
                      .valueStream()
                      .filter(id -> parsed.findField(id.asInt()) == null)
                      .forEach(
                          id ->
                              table
                                  .fault(this)
                                  .at(new NodeAddress.Layouts())
                                  .says(
                                      "Schema {} has the identifier field {}, but no such column. Iceberg Java refuses the table.",
                                      parsed.schemaId(),
                                      id)
                                  .repair(
                                      repairs ->
                                          repairs.editMetadata("correct identifier-field-ids"))
                                  .error()));
    }
    // A schema that does not parse hides its columns, and is a fault of its own.
    if (metadata.flawsUnder("schema").isEmpty()) {
      metadata
          .specs()
          .forEach(
              spec ->
                  spec.fields().stream()
                      .filter(field -> field.transform().kind() != Transform.Kind.VOID)
                      .forEach(
                          field ->
                              sources(
                                  table,
                                  "Partition spec " + spec.id(),
                                  field.sourceIds(),
                                  metadata.defaultSpecId().equals(OptionalInt.of(spec.id())))));
      metadata
          .sortOrders()
          .forEach(
              order ->
                  order
                      .fields()
                      .forEach(
                          field ->
                              sources(
                                  table,
                                  "Sort order " + order.id(),
                                  field.sourceIds(),
                                  metadata
                                      .defaultSortOrderId()
                                      .equals(OptionalInt.of(order.id())))));
    }
  }

  private void pointer(CheckContext table, String key, String list, String idKey) {
    JsonNode id = table.json().path(key);
    JsonNode items = table.json().path(list);
    if (id.isInt()
        && items.isArray()
        && items.valueStream().noneMatch(item -> item.path(idKey).asInt() == id.asInt())) {
      table
          .fault(this)
          .says(
              "{} is {}, but {} has the ids {}.",
              key,
              id.asInt(),
              list,
              items.valueStream().map(item -> item.path(idKey).asInt()).toList())
          .repair(
              repairs ->
                  repairs.editMetadata(
                      "set " + key + " to the id that the previous metadata file has"))
          .error();
    }
  }

  private void snapshots(CheckContext table) {
    TableMetadata metadata = table.metadata();
    Snapshots snapshots = metadata.snapshots();
    for (SnapshotRef ref : metadata.refs().values()) {
      if (!ref.name().equals(SnapshotRef.MAIN) && snapshots.byId(ref.snapshotId()).isEmpty()) {
        table
            .fault(this)
            .says(
                "The {} '{}' names snapshot {}, which is not listed. Iceberg Java refuses the table.",
                ref.isBranch() ? "branch" : "tag",
                ref.name(),
                ref.snapshotId())
            .repair(repairs -> repairs.editMetadata("remove '" + ref.name() + "' from refs"))
            .error();
      }
    }
    if (metadata.currentSnapshotId().isPresent() && metadata.currentSnapshot().isEmpty()) {
      String newest =
          table
              .lineage()
              .selected()
              .map(snapshot -> Long.toString(snapshot.id()))
              .orElse("a snapshot that is listed");
      table
          .fault(this)
          .says(
              "current-snapshot-id is {}, which is not in the list of snapshots.",
              metadata.currentSnapshotId().getAsLong())
          .repair(
              repairs ->
                  repairs.editMetadata(
                      "put the snapshot back, or set current-snapshot-id and refs.main to "
                          + newest))
          .error();
    }
    Set<Integer> schemaIds =
        table
            .json()
            .path("schemas")
            .valueStream()
            .map(schema -> schema.path("schema-id").asInt())
            .collect(Collectors.toSet());
    for (Snapshot snapshot : snapshots.inOrder()) {
      if (!schemaIds.isEmpty()
          && snapshot.schemaId().isPresent()
          && schemaIds.add(snapshot.schemaId().getAsInt())) {
        table
            .fault(this)
            .since(snapshot)
            .says(
                "Snapshot {} was written under schema {}, which is not listed, so it cannot be read by its id or a tag.",
                snapshot.id(),
                snapshot.schemaId().getAsInt())
            .repair(
                repairs ->
                    repairs.editMetadata("put the schema back from an earlier metadata file"))
            .errorIf(
                table.state().obstacle().isPresent()
                    && table.state().snapshot().equals(Optional.of(snapshot)));
      }
    }
    metadata.snapshotLog().stream()
        .filter(
            entry ->
                snapshots.byId(entry.snapshotId()).isEmpty()
                    && metadata.currentSnapshot().isPresent())
        .findFirst()
        .ifPresent(
            entry ->
                table
                    .fault(this)
                    .says(
                        "The snapshot log names {}, which is not listed, so a query as of {} fails.",
                        entry.snapshotId(),
                        Quantities.instant(entry.madeCurrentAt()))
                    .repair(
                        repairs ->
                            repairs.editMetadata(
                                "remove from snapshot-log that entry and those before it"))
                    .warning());
    for (KnownStatistics file : KnownStatistics.of(metadata)) {
      if (snapshots.byId(file.recorded().snapshotId()).isEmpty()) {
        table
            .fault(this, file)
            .says(
                "The {} describes snapshot {}, which is not listed.",
                file.kind(),
                file.recorded().snapshotId())
            .repair(repairs -> repairs.analyze(file.isPuffin()))
            .warning();
      }
    }
  }

  private void sources(
      CheckContext table, String owner, List<Integer> sourceIds, boolean isDefault) {
    Schemas schemas = table.metadata().schemas();
    for (int id : sourceIds) {
      boolean isNowhere = schemas.column(id).isEmpty();
      if (isNowhere
          || (isDefault
              && schemas.current().filter(schema -> schema.findField(id) == null).isPresent())) {
        table
            .fault(this)
            .at(new NodeAddress.Layouts())
            .says(
                "{} has the source column {}, which is {}.",
                owner,
                id,
                isNowhere ? "in no schema" : "not in the current schema")
            .repair(
                repairs ->
                    repairs.editMetadata(
                        "correct the source-id, or put the column back under the id " + id))
            .errorIf(isDefault);
      }
    }
  }

  @Override
  public void manifest(CheckContext table, ReadManifest manifest) {
    for (KnownManifest.Listing listing : manifest.known().listings()) {
      int specId = listing.claims().specId().orElse(manifest.content().specId());
      if (table.metadata().spec(specId).isEmpty()
          && !table.faults().hasErrorIn(table.metadataFile().path())) {
        table
            .fault(this, manifest.known())
            .in(listing.snapshots())
            .says(
                "The manifest list gives this manifest the partition spec {}, and the table has {}. No engine can plan a scan of it.",
                specId,
                table.metadata().specs().stream().map(PartitionSpec::id).toList())
            .error();
      }
    }
  }

  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    ContentFile file = entry.stored().file();
    if (entry.file().content() == FileContent.EQUALITY_DELETES
        && table.metadata().flawsUnder("schema").isEmpty()) {
      file.equalityIds().orElse(List.of()).stream()
          .filter(id -> table.metadata().schemas().column(id).isEmpty())
          .forEach(
              id ->
                  table
                      .fault(this, entry.file())
                      .says(
                          "The equality delete compares the field {}, which is in no schema, so it cannot be applied.",
                          id)
                      .error());
    }
    long order = file.sortOrderId().orElse(0);
    if (order > 0 && table.metadata().sortOrder((int) order).isEmpty()) {
      table
          .fault(this, entry.file())
          .says("The file is recorded as sorted by order {}, which the table does not have.", order)
          .repair(Repairs::rewriteData)
          .warning();
    }
  }
}
