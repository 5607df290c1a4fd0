package dev.icekeel.table.file.lone;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.table.file.view.ViewMetadata;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.InvalidField;
import dev.icekeel.table.metadata.MetadataJson;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Quotation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadataParser;

/** Reads the files that are JSON: a table's metadata, a view's, or a bare schema. */
final class JsonFiles {
  private JsonFiles() {}

  static LoneFile read(StoredFile file) {
    Reading<JsonNode> reading = MetadataJson.read(file);
    if (!(reading instanceof Reading.Whole<JsonNode>(JsonNode json))) {
      return LoneFile.unreadable(file, FileKind.TABLE_METADATA, reading.damage().orElseThrow());
    }
    LoneFile lone =
        switch (FileKind.ofJson(json)) {
          case VIEW_METADATA -> view(file, ViewMetadata.parse(json));
          case SCHEMA -> LoneFile.described(file, FileKind.SCHEMA, schema(file, json));
          default -> table(file, json);
        };
    return lone.with(
        MetadataJson.compressionOf(file).stream()
            .filter(codec -> !codec.equals("gzip"))
            .map(
                codec ->
                    Damage.corrupt(
                        file.path(),
                        "is compressed with "
                            + codec
                            + ", but the specification allows only gzip")));
  }

  private static LoneFile view(StoredFile file, ViewMetadata view) {
    return new LoneFile(
        file,
        FileKind.VIEW_METADATA,
        new ViewContent(view),
        view.faults().stream().map(fault -> Damage.corrupt(file.path(), fault)).toList());
  }

  private static Reading<Description> schema(StoredFile file, JsonNode json) {
    try {
      Section columns = SchemaSections.columns(Optional.of(SchemaParser.fromJson(json)));
      return new Reading.Whole<>(new Description.Builder().section(columns).build());
    } catch (RuntimeException e) {
      return new Reading.Unreadable<>(
          Damage.corrupt(file.path(), "is not a valid schema: " + Quotation.of(e)));
    }
  }

  private static LoneFile table(StoredFile file, JsonNode json) {
    Reading<TableMetadata> reading = MetadataParser.parse(file.path(), json);
    return LoneFile.described(
            file, FileKind.TABLE_METADATA, reading.map(MetadataSections::describe))
        .with(reading.decoded().stream().flatMap(table -> faults(file.path(), table, json)));
  }

  private static Stream<InvalidField> danglingIds(TableMetadata table) {
    Stream<InvalidField> snapshot =
        table.currentSnapshotId().stream()
            .filter(_ -> table.currentSnapshot().isEmpty())
            .mapToObj(id -> unlisted("current-snapshot-id", id));
    return Stream.of(
            dangling("current-schema-id", table.schemas().currentId(), table.schemas()::byId),
            dangling("default-spec-id", table.defaultSpecId(), table::spec),
            snapshot)
        .flatMap(invalidFields -> invalidFields);
  }

  private static Stream<InvalidField> dangling(
      String key, OptionalInt id, IntFunction<Optional<?>> find) {
    return id.stream().filter(n -> find.apply(n).isEmpty()).mapToObj(n -> unlisted(key, n));
  }

  private static InvalidField unlisted(String key, long id) {
    return new InvalidField(key, "is " + id + ", and nothing usable has that id");
  }

  private static Stream<Damage> faults(String path, TableMetadata table, JsonNode json) {
    if (table.formatVersion() > TableMetadata.DRAFT_VERSION) {
      return Stream.of(
          Damage.unsupported(
              path,
              "has format version %s, and the newest that Icekeel knows is %s"
                  .formatted(table.formatVersion(), TableMetadata.DRAFT_VERSION)));
    }
    List<InvalidField> invalidFields =
        Stream.concat(danglingIds(table), table.invalidFields().stream()).toList();
    if (!invalidFields.isEmpty()) {
      return invalidFields.stream()
          .map(
              invalid -> Damage.corrupt(path, "is not valid table metadata: " + invalid.message()));
    }
    try {
      TableMetadataParser.fromJson(path, json);
      return Stream.empty();
    } catch (RuntimeException e) {
      return Stream.of(Damage.corrupt(path, "is refused by Iceberg Java: " + Quotation.of(e)));
    }
  }
}
