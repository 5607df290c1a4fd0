package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.util.Optional;
import org.apache.iceberg.types.Type;

/**
 * Decodes 32-bit bounds that a writer stored in 64 bits. Iceberg Java reads the first four bytes,
 * rightly.
 */
final class WideBounds {
  private WideBounds() {}

  /** The value of such a bound; empty for any other bytes. */
  static Optional<Value> decode(Type type, Bytes bytes) {
    if (bytes.length() != Long.BYTES
        || (type.typeId() != Type.TypeID.INTEGER && type.typeId() != Type.TypeID.DATE)) {
      return Optional.empty();
    }
    long wide = Long.reverseBytes(bytes.buffer().getLong());
    return wide == (int) wide
        ? Bound.decode(type, Bytes.of(bytes.toArray(), 0, Integer.BYTES)).decoded()
        : Optional.empty();
  }
}
