package dev.icekeel.diagnose.check;

import static dev.icekeel.sample.Row.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.inspection.CheckOptions;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.iceberg.DataFile;

/** Small tables for the checker's tests, and the checking of them. */
public final class Tables {
  public static final Instant NOW = Instant.parse("2026-07-01T00:00:00Z");

  private static final String CONSUMER = ".consumer";

  private Tables() {}

  /** Two commits of one file each: ids 1 and 2 in Bern, then 3 and 4 in Graz. */
  public static TestTable towns(Path folder, int formatVersion) {
    return TestTable.in(folder)
        .schema("id long not null, town string, note string")
        .partitionBy("town")
        .formatVersion(formatVersion)
        .create()
        .append(row(1, "Bern", "a"), row(2, "Bern", null))
        .append(row(3, "Graz", "c"), row(4, "Graz", "d"));
  }

  public static TestTable towns(Path folder) {
    return towns(folder, 2);
  }

  public static DataFile newest(TestTable table) {
    return table.dataFiles().getLast();
  }

  public static Report check(TestTable table, Depth depth) {
    return check(table.folder(), AsOf.NOW, depth);
  }

  public static Report check(Path source, AsOf asOf, Depth depth) {
    return check(source, asOf, depth, false);
  }

  /** A check to the default depth, after which an expiry can be previewed. */
  public static Report checkForExpiry(TestTable table) {
    return check(table.folder(), AsOf.NOW, Depth.FILES, true);
  }

  private static Report check(Path source, AsOf asOf, Depth depth, boolean previewsExpiry) {
    try (Source opened = Source.open(SourceSpec.of(source.toString()), Progress.NONE)) {
      return new Checker(
              opened.loadSelected(Progress.NONE),
              asOf,
              new CheckOptions(NOW, List.of(), consumersOf(source))
                  .previewingExpiry(previewsExpiry),
              Progress.NONE)
          .check(depth);
    }
  }

  /** Notes a consumer's snapshot in a hidden file, for each later check of the table. */
  public static TestTable consumedAt(TestTable table, long snapshotId) {
    write(table.folder().resolve(CONSUMER), Long.toString(snapshotId));
    return table;
  }

  private static List<Long> consumersOf(Path source) {
    try {
      Path note = source.resolve(CONSUMER);
      return Files.exists(note) ? List.of(Long.parseLong(Files.readString(note))) : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void touch(Path file, String instant) {
    try {
      Files.setLastModifiedTime(file, FileTime.from(Instant.parse(instant)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static ObjectNode object(JsonNode json, String pointer) {
    return (ObjectNode) json.at(pointer);
  }

  public static ArrayNode array(JsonNode json, String pointer) {
    return (ArrayNode) json.at(pointer);
  }

  public static Path copy(Path from, Path to) {
    try {
      return Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes an edited copy of the newest metadata file beside it. */
  public static Path sibling(TestTable table, String name, Consumer<ObjectNode> edit) {
    try {
      ObjectNode json = (ObjectNode) new ObjectMapper().readTree(table.metadataFile().toFile());
      edit.accept(json);
      return write(table.metadataFile().resolveSibling(name), json.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
