package dev.icekeel.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.io.BinaryData;

/** An Avro file put together from bytes, so that it can claim what no writer would. */
public final class RawAvro {
  private static final byte[] SYNC = "0123456789abcdef".getBytes(UTF_8);

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  public RawAvro(String schemaJson, String codec) {
    bytes.writeBytes("Obj\1".getBytes(UTF_8));
    bytes.writeBytes(numbers(2));
    for (String text : List.of("avro.schema", schemaJson, "avro.codec", codec)) {
      byte[] encoded = text.getBytes(UTF_8);
      bytes.writeBytes(numbers(encoded.length));
      bytes.writeBytes(encoded);
    }
    bytes.writeBytes(numbers(0));
    bytes.writeBytes(SYNC);
  }

  /** Adds a block whose data is already compressed. */
  public RawAvro block(long records, byte[] data) {
    bytes.writeBytes(numbers(records, data.length));
    bytes.writeBytes(data);
    bytes.writeBytes(SYNC);
    return this;
  }

  public byte[] bytes() {
    return bytes.toByteArray();
  }

  /** Numbers as Avro encodes them, which is also how it declares lengths and counts. */
  public static byte[] numbers(long... numbers) {
    byte[] encoded = new byte[10 * numbers.length];
    int length = 0;
    for (long number : numbers) {
      length += BinaryData.encodeLong(number, encoded, length);
    }
    return Arrays.copyOf(encoded, length);
  }

  /** The schema of a record with a field of this type, and then the long whose field id is 1. */
  public static String recordOf(String type) {
    return "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"first\",\"field-id\":99,\"type\":"
        + type
        + "},{\"name\":\"id\",\"field-id\":1,\"type\":\"long\"}]}";
  }

  /** A type of arrays inside arrays. */
  public static String arrays(int depth) {
    return "{\"type\":\"array\",\"items\":".repeat(depth) + "\"long\"" + "}".repeat(depth);
  }

  /** A type in which each record holds the one before it twice. */
  public static String doubling(int times) {
    String type = "{\"type\":\"fixed\",\"name\":\"d0\",\"size\":1}";
    for (int i = 1; i <= times; i++) {
      type =
          "{\"type\":\"record\",\"name\":\"d%s\",\"fields\":[{\"name\":\"a\",\"type\":%s},{\"name\":\"b\",\"type\":\"d%s\"}]}"
              .formatted(i, type, i - 1);
    }
    return type;
  }
}
