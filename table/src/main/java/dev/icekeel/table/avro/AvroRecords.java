package dev.icekeel.table.avro;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.LoadedFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The records of a small Avro file as its inflated bytes and, for each record, where each field
 * starts. A value is decoded only when it is asked for.
 */
public final class AvroRecords {
  /**
   * All of a table's manifests share a few schemas, and parsing one costs more than a small file.
   */
  private static final Cache<String, AvroShape> SHAPES =
      Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build();

  private final Map<String, String> header;
  private final AvroShape shape;
  private byte[] data = new byte[0];

  /** Each is a position plus one, so that the zero of a new array means null. */
  private int[] offsets = new int[0];

  private int size;
  private int lastBlockLength;

  private AvroRecords(Map<String, String> header, AvroShape shape) {
    this.header = header;
    this.shape = shape;
  }

  /** Reads every record, or those before the first damage. Refuses a file with a damaged header. */
  public static Reading<AvroRecords> read(LoadedFile file) {
    Reading<AvroContainer> reading = AvroContainer.read(file);
    AvroContainer container = reading.decoded().orElseGet(reading::orRefuse);
    var records = new AvroRecords(container.header(), shapeOf(file, container.schemaJson()));
    Optional<Damage> inBlocks = records.load(file, container);
    if (inBlocks.isPresent() && records.shape.hasPlainFixed()) {
      // Iceberg Java 1.12 writes a fixed partition value with a length before it, as if it were
      // bytes.
      var lengthFirst =
          new AvroRecords(
              container.header(),
              AvroShape.withFixedAsBytes(AvroSchemas.parse(file.path(), container.schemaJson())));
      if (lengthFirst.load(file, container).isEmpty()) {
        return Reading.of(lengthFirst, reading.damage());
      }
    }
    return Reading.of(records, reading.damage().or(() -> inBlocks));
  }

  /** Indexes records that the caller has encoded itself, from a file of another format. */
  public static AvroRecords ofEncoded(
      StoredFile file, Map<String, String> header, String schemaJson, byte[] data, long count) {
    var records = new AvroRecords(header, shapeOf(file, schemaJson));
    if (!records.index(file, new AvroCursor(data, 0), data.length, count)) {
      throw Damage.corrupt(file.path(), "has records that do not decode").exception();
    }
    records.keep(data);
    return records;
  }

  public Map<String, String> header() {
    return header;
  }

  public AvroShape shape() {
    return shape;
  }

  public int size() {
    return size;
  }

  /** The inflated length of the last block, or 0 if there is none. */
  public int lastBlockLength() {
    return lastBlockLength;
  }

  public long retainedBytes() {
    return data.length
        + 4L * offsets.length
        + header.values().stream().mapToLong(String::length).sum();
  }

  /** A cursor on a field's value; null if the value is null or the file has no such field. */
  public @Nullable AvroCursor at(int record, @Nullable AvroShape field) {
    int offset = field == null ? 0 : offsets[record * shape.slotCount + field.slot];
    return offset == 0 ? null : new AvroCursor(data, offset - 1);
  }

  public OptionalLong number(int record, @Nullable AvroShape field) {
    AvroCursor cursor = at(record, field);
    return cursor == null ? OptionalLong.empty() : OptionalLong.of(cursor.readLong());
  }

  public Optional<String> text(int record, @Nullable AvroShape field) {
    AvroCursor cursor = at(record, field);
    return cursor == null ? Optional.empty() : Optional.of(cursor.readString());
  }

  public Optional<Bytes> bytes(int record, @Nullable AvroShape field) {
    AvroCursor cursor = at(record, field);
    return cursor == null || field == null
        ? Optional.empty()
        : Optional.of(cursor.readBytes(field));
  }

  private static AvroShape shapeOf(StoredFile file, String schemaJson) {
    try {
      return SHAPES.get(
          schemaJson, json -> AvroShape.compile(AvroSchemas.parse(file.path(), json)));
    } catch (PastLimit e) {
      throw e.in(file.path());
    }
  }

  private Optional<Damage> load(LoadedFile file, AvroContainer container) {
    var inflated = new InflatedBlocks(file.path(), container.codec(), file.content());
    long promised = container.blocks().stream().mapToLong(AvroContainer.Block::records).sum();
    // The counts may be damaged, so they size the index only up to the length of the file.
    int most = (int) Math.min(file.length(), Limits.FIELDS.value());
    offsets = new int[Math.clamp(promised * shape.slotCount, 0, most)];
    Optional<Damage> damage = Optional.empty();
    for (AvroContainer.Block block : container.blocks()) {
      int start = inflated.length();
      boolean decompressed = true;
      try {
        inflated.append(block);
      } catch (IOException e) {
        decompressed = false;
      }
      lastBlockLength = inflated.length() - start;
      boolean decoded =
          index(file, new AvroCursor(inflated.data(), start), inflated.length(), block.records());
      if (!decompressed || !decoded) {
        String how = decompressed ? "its records do not decode" : "it does not decompress";
        damage =
            Optional.of(
                Damage.corrupt(
                    file.path(),
                    "has a damaged Avro block at byte " + block.offset() + ": " + how));
        break;
      }
    }
    keep(inflated.trimmed());
    return damage;
  }

  /** Takes the bytes that were indexed, and gives back the index's spare room. */
  private void keep(byte[] indexed) {
    data = indexed;
    if (offsets.length > size * shape.slotCount) {
      offsets = Arrays.copyOf(offsets, size * shape.slotCount);
    }
  }

  /** Indexes one block, and says whether it held exactly the records that it promised. */
  private boolean index(StoredFile file, AvroCursor cursor, int end, long count) {
    for (long i = 0; i < count; i++) {
      int base = size * shape.slotCount;
      if (base + shape.slotCount > offsets.length) {
        Limits.FIELDS.check(base + shape.slotCount, file.path(), "holds");
        offsets =
            Arrays.copyOf(offsets, Math.min(2 * (base + shape.slotCount), Limits.FIELDS.value()));
      }
      int start = cursor.position();
      try {
        cursor.index(shape, offsets, base);
      } catch (PastLimit e) {
        throw e.in(file.path());
      } catch (IllegalStateException | IndexOutOfBoundsException | ArithmeticException e) {
        return false;
      }
      if (cursor.position() > end || cursor.position() == start) {
        return false;
      }
      size++;
    }
    return cursor.position() == end;
  }
}
