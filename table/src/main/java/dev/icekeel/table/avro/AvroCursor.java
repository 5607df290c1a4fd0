package dev.icekeel.table.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.table.io.Limits;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.apache.avro.Schema;

/** A position in Avro's binary encoding. Bytes that make no sense raise a runtime exception. */
public final class AvroCursor {
  private static final int MAX_NUMBER_BYTES = 10;
  private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_VALUE_BYTES = Limits.VALUE_BYTES.value();
  private static final int MAX_ITEMS = Limits.ITEMS.value();

  private final byte[] data;
  private int position;

  AvroCursor(byte[] data, int position) {
    this.data = data;
    this.position = position;
  }

  int position() {
    return position;
  }

  /** Reads an int or a long, which Avro encodes alike. */
  public long readLong() {
    int next = data[position++];
    long zigzag = next & 0x7f;
    for (int shift = 7; next < 0; shift += 7) {
      if (shift > 63) {
        throw new IllegalStateException("A number of more than ten bytes");
      }
      next = data[position++];
      zigzag |= (long) (next & 0x7f) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  public boolean readBoolean() {
    return data[position++] != 0;
  }

  public String readString() {
    int length = readLength();
    return new String(data, advance(length), length, UTF_8);
  }

  /** Reads a value of type bytes, string or fixed. */
  public Bytes readBytes(AvroShape shape) {
    AvroShape present = shape.whenPresent();
    int length = present.type == Schema.Type.FIXED ? present.fixedSize : readLength();
    return Bytes.of(data, advance(length), length);
  }

  /** Reads a primitive by its Avro type alone; empty for any other type. */
  public Optional<Value> readPrimitive(AvroShape shape) {
    return Optional.ofNullable(
        switch (shape.valueType()) {
          case BOOLEAN -> new Value.Bool(readBoolean());
          case INT, LONG -> new Value.Integral(readLong());
          case FLOAT -> new Value.Float32(littleEndian(Float.BYTES).getFloat());
          case DOUBLE -> new Value.Float64(littleEndian(Double.BYTES).getDouble());
          case STRING -> new Value.Text(readString());
          case BYTES, FIXED -> new Value.Binary(readBytes(shape));
          default -> null;
        });
  }

  /** Steps over a union's branch number, if there is one, and says whether a value follows. */
  public boolean enter(AvroShape shape) {
    return branch(shape).type != Schema.Type.NULL;
  }

  /** The number of items in the next run of an array or map; 0 at its end. */
  public int readItemCount() {
    long count = readLong();
    if (count < 0) {
      count = -count;
      bounded(readLong());
    }
    return bounded(count);
  }

  /**
   * Walks this and another list of ids with bytes in step, copying nothing. False at the first pair
   * that fails, and wherever the lists differ in their ids or have another shape.
   */
  public boolean allPairsPass(
      AvroShape list, AvroCursor other, AvroShape otherList, PairTest test) {
    if (!holdsIdsWithBytes(list) || !holdsIdsWithBytes(otherList)) {
      return false;
    }
    int count;
    do {
      count = readItemCount();
      if (count != other.readItemCount()) {
        return false;
      }
      for (int i = 0; i < count; i++) {
        long id = readLong();
        int length = readLength();
        if (id != other.readLong()) {
          return false;
        }
        int otherLength = other.readLength();
        if (!test.passes(
            (int) id, data, advance(length), length, other.advance(otherLength), otherLength)) {
          return false;
        }
      }
    } while (count > 0);
    return true;
  }

  private static boolean holdsIdsWithBytes(AvroShape list) {
    return list.valueType() == Schema.Type.ARRAY
        && isIdPair(list.item())
        && list.item().children[1].type == Schema.Type.BYTES;
  }

  /** Steps over a value, with its branch number. */
  public void skip(AvroShape shape) {
    skipPresent(branch(shape));
  }

  /** Steps over a record, noting where each field with a slot starts unless it is null. */
  void index(AvroShape shape, int[] offsets, int base) {
    AvroShape present = branch(shape);
    if (present.slot != AvroShape.NO_SLOT && present.type != Schema.Type.NULL) {
      offsets[base + present.slot] = position + 1;
    }
    if (present.type == Schema.Type.RECORD) {
      for (AvroShape field : present.children) {
        index(field, offsets, base);
      }
    } else {
      skipPresent(present);
    }
  }

  private AvroShape branch(AvroShape shape) {
    return shape.type == Schema.Type.UNION ? shape.children[Math.toIntExact(readLong())] : shape;
  }

  private void skipPresent(AvroShape shape) {
    switch (shape.type) {
      case NULL -> {}
      case BOOLEAN -> advance(1);
      case INT, LONG, ENUM -> readLong();
      case FLOAT -> advance(Float.BYTES);
      case DOUBLE -> advance(Double.BYTES);
      case STRING, BYTES -> advance(readLength());
      case FIXED -> advance(shape.fixedSize);
      case UNION -> skip(shape);
      case RECORD -> {
        for (AvroShape field : shape.children) {
          skip(field);
        }
      }
      case ARRAY, MAP -> skipItems(shape);
    }
  }

  private void skipItems(AvroShape collection) {
    AvroShape item = collection.children[0];
    int items = 0;
    for (int count = readItemCount(); count > 0; count = readItemCount()) {
      items += count;
      if (items > MAX_ITEMS) {
        throw new PastLimit(path -> Limits.ITEMS.passed(path, "holds a list of"));
      }
      int start = position;
      if (collection.type == Schema.Type.ARRAY && isIdPair(item)) {
        skipIdPairs(count, item.children[1].type == Schema.Type.BYTES);
      } else {
        for (int i = 0; i < count; i++) {
          if (collection.type == Schema.Type.MAP) {
            advance(readLength());
          }
          skip(item);
          if (position == start) {
            throw new IllegalStateException("Items that take no bytes");
          }
        }
      }
    }
  }

  /** Column metrics have this shape, and are nine tenths of a manifest. */
  private static boolean isIdPair(AvroShape item) {
    return item.type == Schema.Type.RECORD
        && item.children.length == 2
        && item.children[0].type == Schema.Type.INT
        && (item.children[1].type == Schema.Type.LONG
            || item.children[1].type == Schema.Type.BYTES);
  }

  /** Finds the ends of numbers without decoding them, in a local so that it stays in a register. */
  private void skipIdPairs(int count, boolean bytes) {
    if (!bytes) {
      skipNumbers(2L * count);
      return;
    }
    int at = position;
    for (int i = 0; i < count; i++) {
      at = afterNumber(at);
      if ((data[at] & 0x81) == 0) {
        // A length of one byte that is not negative.
        at += 1 + (data[at] >> 1);
      } else {
        position = at;
        advance(readLength());
        at = position;
      }
    }
    position = at;
  }

  /** Looks at eight bytes at once: a number ends at each byte whose high bit is clear. */
  private void skipNumbers(long count) {
    int at = position;
    for (long left = count; left > 0; ) {
      long ends = at <= data.length - Long.BYTES ? ~(long) LONGS.get(data, at) & HIGH_BITS : 0;
      int found = Long.bitCount(ends);
      if (found == 0 || found > left) {
        at = afterNumber(at);
        left--;
      } else {
        at += Long.BYTES - Long.numberOfLeadingZeros(ends) / Byte.SIZE;
        left -= found;
      }
    }
    position = at;
  }

  private int afterNumber(int start) {
    int last = start;
    while (data[last] < 0) {
      last++;
    }
    if (last - start >= MAX_NUMBER_BYTES) {
      throw new IllegalStateException("A number of more than ten bytes");
    }
    return last + 1;
  }

  private int readLength() {
    int length = bounded(readLong());
    if (length > MAX_VALUE_BYTES) {
      throw new PastLimit(path -> Limits.VALUE_BYTES.passed(path, "holds a value of"));
    }
    return length;
  }

  private int bounded(long count) {
    if (count < 0 || count > data.length - position) {
      throw new IllegalStateException("A length of " + count);
    }
    return (int) count;
  }

  private ByteBuffer littleEndian(int length) {
    return ByteBuffer.wrap(data, advance(length), length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Moves on, and returns the position before. */
  private int advance(int count) {
    int start = position;
    position += bounded(count);
    return start;
  }
}
