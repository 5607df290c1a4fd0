package dev.icekeel.sample.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.view.ImmutableSQLViewRepresentation;
import org.apache.iceberg.view.ImmutableViewVersion;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewMetadataParser;
import org.apache.iceberg.view.ViewVersion;

/** {@code shop.large_orders}: a view with two versions, the second in two dialects. */
final class LargeOrdersView {
  private static final String NAME = "shop.large_orders";
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.optional(1, "id", Types.LongType.get()),
          Types.NestedField.optional(2, "placed", Types.TimestampType.withZone()),
          Types.NestedField.optional(3, "total", Types.DoubleType.get()));

  private LargeOrdersView() {}

  static void write(Lake lake) throws IOException {
    String select = "SELECT id, placed, total\nFROM shop.orders\nWHERE total > ";
    ViewMetadata first =
        ViewMetadata.builder()
            .assignUUID(uuid("view"))
            .setLocation(lake.locationOf(NAME))
            .setProperties(Map.of("comment", "Orders worth a second look."))
            .setCurrentVersion(
                version("2026-02-11T10:20:33Z", select + 250, List.of("spark")), SCHEMA)
            .build();
    ViewMetadata second =
        ViewMetadata.buildFrom(first)
            .setCurrentVersion(
                version("2026-04-14T15:48:06Z", select + 500, List.of("spark", "trino")), SCHEMA)
            .build();
    save(lake, "00000", first);
    lake.registerView(NAME, save(lake, "00001", second));
  }

  private static ViewVersion version(String time, String sql, List<String> dialects) {
    ImmutableViewVersion.Builder version =
        ImmutableViewVersion.builder()
            .versionId(1)
            .schemaId(0)
            .timestampMillis(Instant.parse(time).toEpochMilli())
            .defaultNamespace(Namespace.of("shop"))
            .summary(new TreeMap<>(Engines.spark("create-views", time)));
    dialects.forEach(
        dialect ->
            version.addRepresentations(
                ImmutableSQLViewRepresentation.builder().dialect(dialect).sql(sql).build()));
    return version.build();
  }

  private static String save(Lake lake, String number, ViewMetadata metadata) throws IOException {
    String name = number + "-" + uuid(number) + ".metadata.json";
    Path folder = Files.createDirectories(lake.folderOf(NAME).resolve("metadata"));
    Files.writeString(folder.resolve(name), ViewMetadataParser.toJson(metadata));
    return lake.locationOf(NAME) + "/metadata/" + name;
  }

  private static String uuid(String seed) {
    return UUID.nameUUIDFromBytes((NAME + seed).getBytes(UTF_8)).toString();
  }
}
