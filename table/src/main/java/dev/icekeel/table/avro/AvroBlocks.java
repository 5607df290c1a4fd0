package dev.icekeel.table.avro;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import dev.icekeel.table.value.Quantities;
import java.io.EOFException;
import java.io.IOException;
import org.apache.avro.SystemLimitException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;

/** The records of an Avro file of any size, of which one block at a time is held. */
public final class AvroBlocks {
  private final StoredFile file;
  private final AvroContainer container;

  /** Refuses a file whose header or blocks are damaged, or claim more than the limits. */
  public AvroBlocks(StoredFile file) {
    this.file = file;
    this.container = Limits.withinMemory(file.path(), () -> AvroContainer.read(file)).orRefuse();
    for (AvroContainer.Block block : container.blocks()) {
      Limits.FILE_BYTES.check(block.dataLength(), file.path(), "has an Avro block of");
      Limits.ITEMS.check(block.records(), file.path(), "declares an Avro block of");
    }
  }

  /** Takes a record, and may fail in its own way. */
  public interface Sink<T, E extends Exception> {
    void accept(T record) throws E;
  }

  public AvroContainer container() {
    return container;
  }

  public <T, E extends Exception> void forEach(DatumReader<T> reader, Sink<T, E> sink)
      throws IOException, E {
    reader.setSchema(AvroSchemas.parse(file.path(), container.schemaJson()));
    try (var input = new StoredInput(file).newStream()) {
      for (AvroContainer.Block block : container.blocks()) {
        input.seek(block.dataOffset());
        BinaryDecoder decoder = inflate(block, input.readNBytes((int) block.dataLength()));
        for (long i = 0; i < block.records(); i++) {
          sink.accept(Limits.withinMemory(file.path(), () -> next(reader, decoder, block)));
        }
        if (!decoder.isEnd()) {
          throw damaged(
              block, "it holds more than its " + Quantities.count(block.records(), "record"));
        }
      }
    }
  }

  private BinaryDecoder inflate(AvroContainer.Block block, byte[] stored) {
    return Limits.withinMemory(
        file.path(),
        () -> {
          var inflated = new InflatedBlocks(file.path(), container.codec(), stored);
          try {
            inflated.append(new AvroContainer.Block(0, block.records(), 0, stored.length, true));
          } catch (IOException e) {
            throw damaged(block, "it does not decompress");
          }
          return DecoderFactory.get().binaryDecoder(inflated.data(), 0, inflated.length(), null);
        });
  }

  /** Given an array, Avro compares each declared length with what is left before it allocates. */
  private <T> T next(DatumReader<T> reader, BinaryDecoder decoder, AvroContainer.Block block) {
    try {
      return reader.read(null, decoder);
    } catch (SystemLimitException e) {
      throw Limits.ITEMS.passed(file.path(), "declares a list of");
    } catch (EOFException | UnsupportedOperationException e) {
      throw damaged(block, "it declares a value or list longer than the block");
    } catch (IOException e) {
      throw damaged(block, "its records do not decode");
    }
  }

  private DamagedFileException damaged(AvroContainer.Block block, String how) {
    return Damage.corrupt(
            file.path(), "has a damaged Avro block at byte " + block.offset() + ": " + how)
        .exception();
  }
}
