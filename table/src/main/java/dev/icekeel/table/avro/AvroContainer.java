package dev.icekeel.table.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import dev.icekeel.table.work.Quotation;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * The header and blocks of an Avro file. Avro's own reader takes a cut-off block for the end of the
 * file; here that is damage.
 *
 * @param header the header's keys and values, {@code avro.schema} among them
 * @param headerLength the bytes up to the first block, with the magic and the first sync marker
 */
public record AvroContainer(Map<String, String> header, long headerLength, List<Block> blocks) {
  private static final int SYNC_BYTES = 16;

  /**
   * A run of records, compressed together.
   *
   * @param whole false for a last block that lacks its end or its sync marker
   */
  public record Block(long offset, long records, long dataOffset, long dataLength, boolean whole) {
    public long end() {
      return dataOffset + dataLength + (whole ? SYNC_BYTES : 0);
    }
  }

  public String codec() {
    return header.getOrDefault("avro.codec", "null");
  }

  public String schemaJson() {
    return header.getOrDefault("avro.schema", "");
  }

  /** Walks the file's structure without decompressing anything. */
  public static Reading<AvroContainer> read(StoredFile file) {
    return Reading.attempt(() -> walk(file));
  }

  private static Reading<AvroContainer> walk(StoredFile file) {
    try (SeekableInputStream input = new StoredInput(file).newStream()) {
      requireMagic(file, input.readNBytes(4));
      BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(input, null);
      Map<String, String> header = header(file, decoder);
      byte[] sync = new byte[SYNC_BYTES];
      decoder.readFixed(sync);
      long headerLength = input.getPos();
      List<Block> blocks = new ArrayList<>();
      Optional<String> fault = blocks(file, input, decoder, sync, blocks);
      var container = new AvroContainer(header, headerLength, List.copyOf(blocks));
      return Reading.of(container, fault.map(detail -> Damage.corrupt(file.path(), detail)));
    } catch (EOFException e) {
      String detail = "is cut off inside its Avro header, after " + file.length() + " bytes";
      throw Damage.corrupt(file.path(), detail).exception();
    } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
      throw Damage.corrupt(file.path(), "has a damaged Avro header").exception();
    }
  }

  private static void requireMagic(StoredFile file, byte[] magic) {
    switch (new String(magic, StandardCharsets.ISO_8859_1)) {
      case "Obj\1" -> {}
      case "" -> throw Damage.corrupt(file.path(), "is empty").exception();
      case "AGS1", "PARE" -> throw Damage.encrypted(file.path()).exception();
      case "PAR1" -> throw Damage.corrupt(file.path(), "is Parquet, not Avro").exception();
      default ->
          throw Damage.corrupt(
                  file.path(),
                  "is not an Avro file: it starts with "
                      + Quotation.of(HexFormat.ofDelimiter(" ").formatHex(magic)))
              .exception();
    }
  }

  private static Map<String, String> header(StoredFile file, BinaryDecoder decoder)
      throws IOException {
    Map<String, String> header = new LinkedHashMap<>();
    for (long count = decoder.readMapStart(); count != 0; count = decoder.mapNext()) {
      for (long i = 0; i < count; i++) {
        header.put(headerText(file, decoder), headerText(file, decoder));
      }
    }
    return Collections.unmodifiableMap(header);
  }

  private static String headerText(StoredFile file, BinaryDecoder decoder) throws IOException {
    long length = decoder.readLong();
    if (length > file.length()) {
      throw new EOFException();
    }
    Limits.VALUE_BYTES.check(length, file.path(), "has a header value of");
    if (length < 0) {
      throw new IOException("A header value of " + length + " bytes");
    }
    byte[] text = new byte[(int) length];
    decoder.readFixed(text);
    return new String(text, UTF_8);
  }

  /** Collects blocks up to the end of the file, or to the fault that it returns. */
  private static Optional<String> blocks(
      StoredFile file,
      SeekableInputStream input,
      BinaryDecoder decoder,
      byte[] sync,
      List<Block> blocks)
      throws IOException {
    while (input.getPos() < file.length()) {
      long offset = input.getPos();
      String cutOff =
          "is cut off: it ends at byte "
              + file.length()
              + ", inside the Avro block that starts at byte "
              + offset;
      long records;
      long length;
      try {
        records = decoder.readLong();
        length = decoder.readLong();
      } catch (IOException e) {
        return Optional.of(cutOff);
      }
      long dataOffset = input.getPos();
      if (records < 0 || length < 0) {
        return Optional.of("has a damaged Avro block at byte " + offset);
      }
      if (length > file.length() - dataOffset - SYNC_BYTES) {
        blocks.add(
            new Block(
                offset, records, dataOffset, Math.min(length, file.length() - dataOffset), false));
        return Optional.of(cutOff);
      }
      input.seek(dataOffset + length);
      boolean whole = Arrays.equals(sync, input.readNBytes(SYNC_BYTES));
      blocks.add(new Block(offset, records, dataOffset, length, whole));
      if (!whole) {
        return Optional.of("has no sync marker after the Avro block that starts at byte " + offset);
      }
    }
    return Optional.empty();
  }
}
