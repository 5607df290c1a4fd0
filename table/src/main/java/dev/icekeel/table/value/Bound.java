package dev.icekeel.table.value;

import java.util.Optional;
import org.apache.iceberg.types.Type;

/** A lower or upper bound: the stored bytes, and what they mean under a type. */
public sealed interface Bound {
  Bytes bytes();

  /** The rule says how the bytes decode, as in "an IEEE 754 double, lowest byte first" */
  record Decoded(Bytes bytes, Value value, String rule) implements Bound {}

  /** Bytes that mean nothing under the type, and why, as in "a long takes 8 bytes, not 3" */
  record Malformed(Bytes bytes, String why) implements Bound {}

  /** Decodes by the specification's single-value serialization, allowing for type promotion. */
  static Bound decode(Type type, Bytes bytes) {
    return BoundDecoder.decode(type, bytes);
  }

  default Optional<Value> decoded() {
    return this instanceof Decoded decoded ? Optional.of(decoded.value()) : Optional.empty();
  }

  /** The value, or the bytes marked as malformed. */
  default String text() {
    return decoded().map(Value::text).orElseGet(() -> "malformed: " + bytes().hex());
  }
}
