package dev.icekeel.bench.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.xerial.snappy.Snappy;

/** Compressed bytes that inflate to far more than they take. */
final class Inflating {
  private static final int MEGABYTE = 1 << 20;

  private Inflating() {}

  /** A JSON text whose middle is repeated, as gzip members that follow each other. */
  static byte[] gzip(String start, String repeated, int megabytes, String end) throws IOException {
    return repeat(
        gzip(start), gzip(repeated.repeat(MEGABYTE / repeated.length())), megabytes, gzip(end));
  }

  /** Zeros in one of Avro's codecs. */
  static byte[] zeros(String codec, int megabytes) throws IOException {
    byte[] none = {};
    return switch (codec) {
      case "deflate" -> deflate(none, megabytes);
      case "zstandard" -> repeat(none, Zstd.compress(new byte[MEGABYTE]), megabytes, none);
      case "bzip2" -> {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(bytes)) {
          for (int i = 0; i < megabytes; i++) {
            out.write(new byte[MEGABYTE]);
          }
        }
        yield bytes.toByteArray();
      }
      // Avro puts a checksum after the data; a reader must stop before it matters.
      case "snappy" ->
          repeat(Snappy.compress(new byte[megabytes * MEGABYTE]), none, 0, new byte[4]);
      default -> throw new IllegalArgumentException(codec);
    };
  }

  /** Some bytes and then zeros. After a full flush, a piece of a stream can be repeated. */
  static byte[] deflate(byte[] start, int megabytes) {
    try (var deflater = new Deflater(Deflater.BEST_COMPRESSION, true)) {
      byte[] emptyLastBlock = {3, 0};
      return repeat(
          piece(deflater, start), piece(deflater, new byte[MEGABYTE]), megabytes, emptyLastBlock);
    }
  }

  private static byte[] piece(Deflater deflater, byte[] input) {
    byte[] output = new byte[MEGABYTE];
    deflater.setInput(input);
    return Arrays.copyOf(output, deflater.deflate(output, 0, output.length, Deflater.FULL_FLUSH));
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static byte[] repeat(byte[] start, byte[] middle, int times, byte[] end) {
    var bytes = new ByteArrayOutputStream();
    bytes.writeBytes(start);
    for (int i = 0; i < times; i++) {
      bytes.writeBytes(middle);
    }
    bytes.writeBytes(end);
    return bytes.toByteArray();
  }
}
