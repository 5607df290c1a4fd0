package dev.icekeel.table.avro;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.icekeel.table.io.Damage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses a file's blocks, one after another, into one array of bounded size. */
final class InflatedBlocks {
  static final int MAX_BYTES = 512 << 20;

  private final String path;
  private final String codec;
  private byte[] data;
  private int length;

  InflatedBlocks(String path, String codec, long compressedLength) {
    this.path = path;
    this.codec = codec;
    this.data = new byte[(int) Math.min(4096 + compressedLength * 4, 64 << 20)];
  }

  /** Appends a block. When that fails, what came out before the fault stays. */
  void append(byte[] block) throws IOException {
    var compressed = new ByteArrayInputStream(block);
    switch (codec) {
      case "null" -> copy(compressed);
      case "deflate" -> {
        try (var inflater = new Inflater(true)) {
          copy(new InflaterInputStream(compressed, inflater, Math.max(1, block.length)));
        }
      }
      case "zstandard" -> copy(new ZstdInputStreamNoFinalizer(compressed));
      case "bzip2" -> copy(new BZip2CompressorInputStream(compressed));
      case "snappy" -> appendSnappy(block);
      default ->
          throw Damage.unsupported(
                  path, "is compressed with the Avro codec '" + codec + "', which is not supported")
              .exception();
    }
  }

  byte[] data() {
    return data;
  }

  int length() {
    return length;
  }

  private void copy(InputStream source) throws IOException {
    try (source) {
      for (int count = 0; count >= 0; count = source.read(data, length, data.length - length)) {
        length += count;
        reserve(1);
      }
    }
  }

  private void appendSnappy(byte[] block) throws IOException {
    int compressedLength = block.length - Integer.BYTES;
    if (compressedLength < 0 || !Snappy.isValidCompressedBuffer(block, 0, compressedLength)) {
      throw new IOException("Not Snappy");
    }
    reserve(Snappy.uncompressedLength(block, 0, compressedLength));
    int count = Snappy.uncompress(block, 0, compressedLength, data, length);
    var checksum = new CRC32();
    checksum.update(data, length, count);
    if ((int) checksum.getValue() != ByteBuffer.wrap(block).getInt(compressedLength)) {
      throw new IOException("Wrong checksum");
    }
    length += count;
  }

  private void reserve(int more) {
    long needed = (long) length + more;
    if (needed > MAX_BYTES) {
      throw Damage.unsupported(
              path, "inflates to more than the limit of " + (MAX_BYTES >> 20) + " MB")
          .exception();
    }
    if (needed > data.length) {
      data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * data.length)));
    }
  }
}
