package dev.icekeel.query.exact;

import dev.icekeel.sample.Damage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Rewrites the footers of Parquet files, and leaves their pages alone. */
final class Footers {
  private Footers() {}

  static void edit(Path file, Consumer<FileMetaData> edit) {
    Damage.editBytes(
        file,
        bytes -> {
          int length =
              ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
          int start = bytes.length - 8 - length;
          var out = new ByteArrayOutputStream();
          out.write(bytes, 0, start);
          try {
            FileMetaData footer =
                Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
            edit.accept(footer);
            Util.writeFileMetaData(footer, out);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          out.writeBytes(
              ByteBuffer.allocate(4)
                  .order(ByteOrder.LITTLE_ENDIAN)
                  .putInt(out.size() - start)
                  .array());
          out.write(bytes, 0, 4);
          return out.toByteArray();
        });
  }

  static List<ColumnMetaData> chunks(FileMetaData footer) {
    return Objects.requireNonNull(footer.getRow_groups()).stream()
        .flatMap(group -> Objects.requireNonNull(group.getColumns()).stream())
        .map(chunk -> Objects.requireNonNull(chunk.getMeta_data()))
        .toList();
  }

  /** Gives the chunk at an index in {@link #chunks}, of a long column, another range. */
  static void setRange(Path file, int chunk, long min, long max) {
    edit(
        file,
        footer ->
            Objects.requireNonNull(chunks(footer).get(chunk).getStatistics())
                .setMin(bytes(min))
                .setMin_value(bytes(min))
                .setMax(bytes(max))
                .setMax_value(bytes(max)));
  }

  private static byte[] bytes(long value) {
    return ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array();
  }
}
