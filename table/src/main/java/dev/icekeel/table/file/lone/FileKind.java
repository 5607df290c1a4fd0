package dev.icekeel.table.file.lone;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.table.file.FileTail;
import dev.icekeel.table.file.Magic;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.file.view.ViewMetadata;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.MetadataJson;
import java.nio.charset.StandardCharsets;

/** What a file is, judged by its content: names are often wrong or missing. */
public enum FileKind {
  TABLE_METADATA("Table metadata"),
  VIEW_METADATA("View metadata"),
  SCHEMA("Schema"),
  MANIFEST_LIST("Manifest list"),
  MANIFEST("Manifest"),
  PARTITION_STATISTICS("Partition statistics"),
  POSITION_DELETES("Position delete file"),
  EQUALITY_DELETES("Equality delete file"),
  PUFFIN("Puffin file"),
  PARQUET("Parquet file"),
  ORC("ORC file"),
  AVRO("Avro file"),
  ENCRYPTED("Encrypted file"),
  UNKNOWN("Unknown file");

  private final String title;

  FileKind(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  static FileKind ofJson(JsonNode json) {
    if (ViewMetadata.isView(json)) {
      return VIEW_METADATA;
    }
    return json.path("type").asText().equals("struct") ? SCHEMA : TABLE_METADATA;
  }

  /** Takes all JSON, and whatever is compressed as JSON may be, for {@link #TABLE_METADATA}. */
  static FileKind byMagic(StoredFile file) {
    return Magic.atStartOf(file)
        .map(
            magic ->
                switch (magic) {
                  case PARQUET -> PARQUET;
                  case PUFFIN -> PUFFIN;
                  case AVRO -> AVRO;
                  case ORC -> ORC;
                  case ENCRYPTED_PARQUET, ENCRYPTED_STREAM -> ENCRYPTED;
                })
        .orElseGet(() -> withoutMagic(file));
  }

  private static FileKind withoutMagic(StoredFile file) {
    if (DeletionVector.rangeAt(file, 0).isPresent()) {
      return PUFFIN;
    }
    if (MetadataJson.compressionOf(file).isPresent() || startsAsJson(file)) {
      return TABLE_METADATA;
    }
    var tail = new FileTail(file);
    return tail.endsWith(Magic.PARQUET) ? PARQUET : tail.endsWith(Magic.PUFFIN) ? PUFFIN : UNKNOWN;
  }

  /**
   * A brace after white space and any byte-order mark; zeros belong to UTF-16, which Jackson reads.
   */
  private static boolean startsAsJson(StoredFile file) {
    byte[] start = file.read(0, (int) Math.min(256, file.length()));
    return new String(start, StandardCharsets.ISO_8859_1)
        .matches("(?s)[\\xef\\xbb\\xbf\\xfe\\xff]{0,3}(\\x00?\\s)*\\x00?\\{.*");
  }
}
