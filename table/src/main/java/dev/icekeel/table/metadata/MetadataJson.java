package dev.icekeel.table.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Quotation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The JSON of a table's or view's metadata file, plain or compressed, whatever its name. */
public final class MetadataJson {
  private static final int MAX_TEXT = 20_000_000;
  private static final int MAX_DEPTH = 400;
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxStringLength(MAX_TEXT)
                          .maxTokenCount(Limits.JSON_TOKENS.value())
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private MetadataJson() {}

  /** The document, which is a JSON object. */
  public static Reading<JsonNode> read(StoredFile file) {
    return Reading.of(
        () -> Limits.withinMemory(file.path(), () -> parse(file.path(), inflate(file))));
  }

  /** The text as stored, even where it is not valid JSON. */
  public static Reading<String> text(StoredFile file) {
    return Reading.of(
        () -> Limits.withinMemory(file.path(), () -> new String(inflate(file), UTF_8)));
  }

  /** "gzip" or "zstd", by the file's first bytes. */
  public static Optional<String> compressionOf(StoredFile file) {
    return compressionOf(file.read(0, (int) Math.min(4, file.length())));
  }

  private static Optional<String> compressionOf(byte[] stored) {
    String magic = HexFormat.of().formatHex(stored, 0, Math.min(4, stored.length));
    return magic.startsWith("1f8b")
        ? Optional.of("gzip")
        : Optional.of("zstd").filter(_ -> magic.equals("28b52ffd"));
  }

  private static byte[] inflate(StoredFile file) {
    Limits.FILE_BYTES.check(file.length(), file.path(), "takes");
    byte[] stored = file.read(0, (int) file.length());
    Optional<String> codec = compressionOf(stored);
    if (codec.isEmpty()) {
      return stored;
    }
    var compressed = new ByteArrayInputStream(stored);
    try (InputStream input =
        codec.get().equals("gzip")
            ? new GZIPInputStream(compressed, 1 << 16)
            : new ZstdInputStreamNoFinalizer(compressed)) {
      byte[] inflated = input.readNBytes(Limits.FILE_BYTES.value());
      if (input.read() >= 0) {
        throw Limits.FILE_BYTES.passed(file.path(), "inflates to");
      }
      return inflated;
    } catch (IOException e) {
      throw Damage.corrupt(file.path(), "does not decompress: " + Quotation.of(e)).exception();
    }
  }

  private static JsonNode parse(String path, byte[] json) {
    if (json.length == 0) {
      throw Damage.corrupt(path, "is empty").exception();
    }
    try {
      JsonNode document = MAPPER.readTree(json);
      if (!document.isObject()) {
        throw Damage.corrupt(path, "is not Iceberg metadata: it holds no JSON object").exception();
      }
      return document;
    } catch (StreamConstraintsException e) {
      throw pastLimit(path, e.getOriginalMessage());
    } catch (JsonProcessingException e) {
      boolean cutOff =
          e instanceof JsonEOFException
              || e.getOriginalMessage().startsWith("Unexpected end-of-input");
      throw Damage.corrupt(
              path,
              (cutOff ? "is cut off: its JSON ends" : "is not valid JSON") + place(e.getLocation()))
          .exception();
    } catch (IOException e) {
      throw Damage.corrupt(path, "is not valid JSON").exception();
    }
  }

  /**
   * The refusal of JSON that is past a limit. Jackson says which of its limits was passed only in
   * its message.
   */
  private static DamagedFileException pastLimit(String path, String message) {
    if (message.contains("getMaxTokenCount")) {
      return Limits.JSON_TOKENS.passed(path, "holds");
    }
    String detail;
    if (message.contains("getMaxNestingDepth")) {
      detail = "nests deeper than the limit of " + MAX_DEPTH + " levels";
    } else if (message.contains("getMaxStringLength")) {
      detail = "holds a text longer than the limit of " + Quantities.count(MAX_TEXT, "character");
    } else {
      detail =
          "holds a key or number longer than the limit of "
              + Quantities.count(
                  message.contains("getMaxNameLength")
                      ? StreamReadConstraints.DEFAULT_MAX_NAME_LEN
                      : StreamReadConstraints.DEFAULT_MAX_NUM_LEN,
                  "character");
    }
    return Damage.unsupported(path, detail).exception();
  }

  private static String place(@Nullable JsonLocation location) {
    return location == null
        ? ""
        : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
  }
}
