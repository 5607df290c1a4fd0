package dev.icekeel.app.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.icekeel.table.TableState;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints one indented JSON document, followed by a line break. */
final class JsonPrinter {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .build();

  interface Document {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private JsonPrinter() {}

  static void print(PrintWriter out, JsonNode tree) {
    stream(out, json -> json.writeTree(tree));
  }

  /** For a document too large to build first. */
  static void stream(PrintWriter out, Document document) {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      document.writeTo(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.println();
  }

  /** Returns a snapshot's id as text, which no JSON reader rounds, or null if there is none. */
  static @Nullable String snapshotId(TableState state) {
    return state.snapshot().map(snapshot -> Long.toString(snapshot.id())).orElse(null);
  }

  /** Returns a constant's name as in "manifest-list". */
  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
