package dev.icekeel.table.file.lone;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.FilePart.Role;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import dev.icekeel.table.metadata.MetadataJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where the top-level fields of a JSON file are. */
final class JsonLayout {
  private static final int MAX_FIELDS = 10_000;

  private JsonLayout() {}

  static List<FilePart> of(StoredFile file) {
    var whole = new ByteRange(0, file.length());
    Optional<String> codec = MetadataJson.compressionOf(file);
    if (codec.isPresent()) {
      return List.of(FilePart.of("Compressed JSON", codec.get(), Role.METADATA, whole));
    }
    List<FilePart> fields = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(new StoredInput(file).newStream())) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME && fields.size() < MAX_FIELDS) {
        String name = json.currentName();
        long start = json.currentTokenLocation().getByteOffset();
        String value = json.nextToken().isScalarValue() ? json.getText() : "";
        json.skipChildren();
        var range = ByteRange.between(start, json.currentLocation().getByteOffset());
        fields.add(FilePart.of(name, value, Role.DATA, range));
      }
    } catch (IOException e) {
      // The fields before the fault are worth showing; the rest is left unaccounted for.
      return fields;
    }
    return List.of(FilePart.of("JSON", "", Role.DATA, whole).containing(fields));
  }
}
