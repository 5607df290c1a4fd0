package dev.icekeel.catalog.folder;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.MetadataJson;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A metadata file and what it says of its identity, as far as that can be read.
 *
 * @param number the version in the file's name
 */
public record MetadataVersion(
    StoredFile file,
    OptionalLong number,
    Optional<String> uuid,
    OptionalLong lastUpdatedMillis,
    boolean isView) {
  private static final Pattern NAME =
      Pattern.compile("(?i)[^.].*\\.metadata\\.json(\\.(gz|gzip|zst|zstd))?");
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?!\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.)v?(\\d{1,18})[-._]");
  private static final JsonFactory JSON = new JsonFactory();
  private static final int OPENING_BYTES = 4096;

  public static boolean isMetadataFile(String path) {
    // Most of a folder is manifests.
    return !path.endsWith(".avro") && NAME.matcher(FileNames.of(path)).matches();
  }

  public static OptionalLong numberOf(String path) {
    Matcher number = NUMBER.matcher(FileNames.of(path));
    return number.lookingAt()
        ? OptionalLong.of(Long.parseLong(number.group(1)))
        : OptionalLong.empty();
  }

  /** Most writers put the identity first, which spares reading the rest of a long history. */
  public static MetadataVersion read(StoredFile file) {
    Map<String, String> fields = openingFields(file);
    if (!fields.containsKey("table-uuid") || !fields.containsKey("last-updated-ms")) {
      MetadataJson.read(file).decoded().ifPresent(json -> addAllFields(json, fields));
    }
    String updated = fields.getOrDefault("last-updated-ms", "");
    return new MetadataVersion(
        file,
        numberOf(file.path()),
        Optional.ofNullable(fields.getOrDefault("table-uuid", fields.get("view-uuid"))),
        updated.matches("\\d{1,18}")
            ? OptionalLong.of(Long.parseLong(updated))
            : OptionalLong.empty(),
        fields.containsKey("view-uuid") || fields.containsKey("current-version-id"));
  }

  static CatalogEntry.Kind kindOf(StoredFile file) {
    return read(file).isView() ? CatalogEntry.Kind.VIEW : CatalogEntry.Kind.TABLE;
  }

  private static void addAllFields(JsonNode json, Map<String, String> fields) {
    json.forEachEntry((name, value) -> fields.put(name, value.asText()));
    // A view has no time of its own but that of its last version.
    for (JsonNode entry : json.path("version-log")) {
      fields.put("last-updated-ms", entry.path("timestamp-ms").asText());
    }
  }

  private static Map<String, String> openingFields(StoredFile file) {
    Map<String, String> fields = new HashMap<>();
    try (JsonParser parser =
        JSON.createParser(file.read(0, (int) Math.min(file.length(), OPENING_BYTES)))) {
      parser.nextToken();
      for (JsonToken next = parser.nextToken(); next == JsonToken.FIELD_NAME; ) {
        String name = parser.currentName();
        parser.nextToken();
        String value = parser.getValueAsString("");
        parser.skipChildren();
        // Only what follows a number shows that it was not cut short.
        next = parser.nextToken();
        fields.put(name, value);
      }
      return fields;
    } catch (IOException | DamagedFileException cutShort) {
      return fields;
    }
  }

  public String name() {
    return FileNames.of(file.path());
  }
}
