package dev.icekeel.diagnose.check;

import static java.util.Objects.requireNonNull;

import dev.icekeel.sample.Damage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.iceberg.ContentFile;
import org.apache.orc.OrcProto;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** Falsifies the footer of a file, and corrects its recorded size so as to add no other fault. */
final class Footers {
  private Footers() {}

  static void editParquet(Damage damage, ContentFile<?> file, Consumer<FileMetaData> edit) {
    rewrite(
        damage,
        file,
        bytes -> {
          int length =
              ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
          int start = bytes.length - 8 - length;
          FileMetaData footer =
              Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
          edit.accept(footer);
          var out = new ByteArrayOutputStream();
          out.write(bytes, 0, start);
          Util.writeFileMetaData(footer, out);
          out.write(
              ByteBuffer.allocate(4)
                  .order(ByteOrder.LITTLE_ENDIAN)
                  .putInt(out.size() - start)
                  .array());
          out.write(bytes, bytes.length - 4, 4);
          return out.toByteArray();
        });
  }

  /** Edits the statistics of one leaf column in the last row group. */
  static void editStatistics(
      Damage damage, ContentFile<?> file, int leaf, Consumer<Statistics> edit) {
    editParquet(
        damage,
        file,
        footer -> edit.accept(requireNonNull(lastChunk(footer, leaf).getStatistics())));
  }

  static ColumnMetaData lastChunk(FileMetaData footer, int leaf) {
    var group = requireNonNull(footer.getRow_groups()).getLast();
    return requireNonNull(requireNonNull(group.getColumns()).get(leaf).getMeta_data());
  }

  static byte[] plain(long number) {
    return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(number).array();
  }

  /**
   * Edits one column's statistics in an uncompressed ORC file: its first stripe's, or the whole
   * file's.
   */
  static void editOrc(
      Damage damage,
      ContentFile<?> file,
      boolean ofStripe,
      int column,
      Consumer<OrcProto.ColumnStatistics.Builder> edit) {
    rewrite(
        damage,
        file,
        bytes -> {
          int end = bytes.length - 1;
          int scriptStart = end - (bytes[end] & 0xff);
          var script = OrcProto.PostScript.parseFrom(Arrays.copyOfRange(bytes, scriptStart, end));
          int footerStart = scriptStart - (int) script.getFooterLength();
          int stripesStart = footerStart - (int) script.getMetadataLength();
          var footer =
              OrcProto.Footer.parseFrom(Arrays.copyOfRange(bytes, footerStart, scriptStart))
                  .toBuilder();
          var stripes =
              OrcProto.Metadata.parseFrom(Arrays.copyOfRange(bytes, stripesStart, footerStart))
                  .toBuilder();
          edit.accept(
              ofStripe
                  ? stripes.getStripeStatsBuilder(0).getColStatsBuilder(column)
                  : footer.getStatisticsBuilder(column));
          byte[] newStripes = stripes.build().toByteArray();
          byte[] newFooter = footer.build().toByteArray();
          byte[] newScript =
              script.toBuilder()
                  .setMetadataLength(newStripes.length)
                  .setFooterLength(newFooter.length)
                  .build()
                  .toByteArray();
          var out = new ByteArrayOutputStream();
          out.write(bytes, 0, stripesStart);
          out.write(newStripes);
          out.write(newFooter);
          out.write(newScript);
          out.write(newScript.length);
          return out.toByteArray();
        });
  }

  private interface Edit {
    byte[] apply(byte[] bytes) throws IOException;
  }

  private static void rewrite(Damage damage, ContentFile<?> file, Edit edit) {
    try {
      Path path = Path.of(file.location());
      byte[] edited = edit.apply(Files.readAllBytes(path));
      Files.write(path, edited);
      damage.set(file, "file_size_in_bytes", (long) edited.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
