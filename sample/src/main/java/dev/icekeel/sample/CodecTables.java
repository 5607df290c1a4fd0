package dev.icekeel.sample;

import static dev.icekeel.sample.Row.row;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;

/** Writes a table for each file format, with a file for each codec, to try a built image on. */
final class CodecTables {
  private static final int ROWS_A_FILE = 1_000;

  private CodecTables() {}

  /** Takes the folder for the tables. */
  public static void main(String[] args) {
    Path folder = Path.of(args[0]);
    write(folder, "parquet", List.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw"));
    write(folder, "orc", List.of("none", "snappy", "zlib", "zstd", "lz4", "lzo"));
    write(folder, "avro", List.of("uncompressed", "snappy", "gzip", "zstd"));
  }

  private static void write(Path folder, String format, List<String> codecs) {
    TestTable table =
        TestTable.in(folder.resolve(format))
            .recordedAt("s3://codecs/" + format)
            .schema("id int, codec string")
            .create()
            .format(FileFormat.fromString(format));
    for (String codec : codecs) {
      table
          .property("write." + format + ".compression-codec", codec)
          .append(IntStream.rangeClosed(1, ROWS_A_FILE).mapToObj(id -> row(id, codec)).toList());
    }
  }
}
