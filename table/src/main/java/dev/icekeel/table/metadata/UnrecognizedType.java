package dev.icekeel.table.metadata;

import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column's type that Iceberg does not define, as the metadata spells it. Unlike the type {@code
 * unknown}, whose id it borrows, its column has values, which cannot be read.
 */
public final class UnrecognizedType extends Type.PrimitiveType {
  private final String text;

  UnrecognizedType(String text) {
    this.text = text;
  }

  @Override
  public TypeID typeId() {
    return TypeID.UNKNOWN;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UnrecognizedType type && type.text.equals(text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
