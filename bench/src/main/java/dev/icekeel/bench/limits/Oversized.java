package dev.icekeel.bench.limits;

import static dev.icekeel.sample.RawAvro.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.sample.RawAvro;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Quantities;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A file past a limit.
 *
 * @param says what the refusal must say after the file's name
 */
public record Oversized(String name, Bytes bytes, String says) {
  private static final String LIMIT = "the limit of ";

  /** With these a file passes for a manifest list or a manifest, until its blocks are read. */
  private static final String MANIFEST_FIELDS =
      """
      ,{"name":"manifest_path","field-id":500,"type":"string"},
      {"name":"status","field-id":0,"type":"int"},
      {"name":"data_file","field-id":2,"type":{"type":"record","name":"file","fields":[
        {"name":"file_path","field-id":100,"type":"string"},
        {"name":"file_format","field-id":101,"type":"string"},
        {"name":"partition","field-id":102,"type":{"type":"record","name":"p","fields":[]}},
        {"name":"record_count","field-id":103,"type":"long"},
        {"name":"file_size_in_bytes","field-id":104,"type":"long"}]}}]}""";

  private static final String LONGS = recordOf("\"long\"");

  private Oversized(String name, byte[] bytes, String says) {
    this(name, Bytes.of(bytes), says);
  }

  /** To stand in for a metadata file. */
  public static List<Oversized> json() throws IOException {
    String start = "{\"format-version\":2,\"snapshots\":";
    return List.of(
        new Oversized("gzip of 8 GB of spaces", Inflating.gzip("{", " ", 8192, "}"), LIMIT),
        new Oversized("a text of 40 MB", Inflating.gzip(start + "\"", "a", 40, "\"}"), LIMIT),
        new Oversized("a number of 40 MB", Inflating.gzip(start, "1", 40, "}"), LIMIT),
        new Oversized(
            "14 million empty snapshots", Inflating.gzip(start + "[", "{},", 40, "{}]}"), LIMIT),
        new Oversized("JSON a million deep", Inflating.gzip(start, "[", 1, ""), LIMIT),
        new Oversized(
            "a type 10,000 deep",
            ("{\"format-version\":2,\"schema\":"
                    + "{\"type\":\"list\",\"element\":".repeat(10_000)
                    + "\"long\""
                    + "}".repeat(10_001))
                .getBytes(UTF_8),
            LIMIT));
  }

  /** To stand in for a manifest list, a manifest or a data file. */
  public static List<Oversized> avro() throws IOException {
    List<Oversized> files = new ArrayList<>();
    for (var codec :
        new TreeMap<>(Map.of("deflate", 8192, "zstandard", 8192, "bzip2", 600, "snappy", 600))
            .entrySet()) {
      files.add(
          new Oversized(
              "a " + codec.getKey() + " block of " + Quantities.count(codec.getValue()) + " MB",
              new RawAvro(LONGS, codec.getKey())
                  .block(1, Inflating.zeros(codec.getKey(), codec.getValue()))
                  .bytes(),
              LIMIT));
    }
    byte[] fourGigabytes = {-1, -1, -1, -1, 15, 0, 0, 0, 0, 0, 0};
    files.add(
        new Oversized(
            "a snappy block that declares 4 GB",
            new RawAvro(LONGS, "snappy").block(1, fourGigabytes).bytes(),
            "block|" + LIMIT));
    files.add(
        new Oversized(
            "a block that declares 1 TB",
            join(new RawAvro(LONGS, "null").bytes(), numbers(1, 1L << 40, 7)),
            "is cut off"));
    files.add(
        new Oversized(
            "a header value that declares 1 TB",
            join("Obj\1".getBytes(UTF_8), numbers(1, 1L << 40, 7)),
            "is cut off|" + LIMIT));
    files.add(
        plain(
            "a block that declares 10^18 records",
            recordOf("\"null\""),
            1_000_000_000_000_000_000L,
            numbers()));
    files.add(
        plain("a text that declares 2 GB", recordOf("\"string\""), 1, numbers(2_000_000_000, 7)));
    files.add(
        plain(
            "a fixed that declares 2 GB",
            recordOf("{\"type\":\"fixed\",\"name\":\"f\",\"size\":2000000000}"),
            1,
            numbers(7)));
    files.add(
        plain(
            "a list that declares 2 billion nulls",
            recordOf("{\"type\":\"array\",\"items\":\"null\"}"),
            1,
            numbers(2_000_000_000, 0)));
    files.add(
        new Oversized(
            "a list of 30 million numbers",
            new RawAvro(recordOf(RawAvro.arrays(1)), "deflate")
                .block(1, Inflating.deflate(numbers(30 << 20, 0, 0), 30))
                .bytes(),
            LIMIT));
    files.add(
        new Oversized(
            "a text of 100 MB",
            new RawAvro(recordOf("\"string\""), "deflate")
                .block(1, Inflating.deflate(numbers(100 << 20, 0), 100))
                .bytes(),
            LIMIT));
    files.add(schema("a schema 900 deep", RawAvro.arrays(900)));
    files.add(schema("a schema 100,000 deep", RawAvro.arrays(100_000)));
    files.add(schema("a schema that holds itself", "\"r\""));
    files.add(schema("a schema that spells a billion fields", RawAvro.doubling(30)));
    return files;
  }

  private static String recordOf(String type) {
    String record = RawAvro.recordOf(type);
    return record.substring(0, record.lastIndexOf(']')) + MANIFEST_FIELDS;
  }

  /** What does not fit in its own block is damaged, whatever the limit. */
  private static Oversized plain(String name, String schema, long records, byte[] data) {
    return new Oversized(
        name,
        new RawAvro(schema, "null").block(records, data).bytes(),
        "has a damaged Avro block|" + LIMIT);
  }

  private static Oversized schema(String name, String type) {
    return new Oversized(
        name, new RawAvro(recordOf(type), "null").block(1, numbers(0)).bytes(), LIMIT);
  }

  private static byte[] join(byte[] first, byte[] second) {
    var bytes = new ByteArrayOutputStream();
    bytes.writeBytes(first);
    bytes.writeBytes(second);
    return bytes.toByteArray();
  }
}
