package dev.icekeel.table.avro;

import dev.icekeel.table.io.DamagedFileException;
import java.util.function.Function;

/** A limit that was passed where the file's name is not at hand. */
final class PastLimit extends RuntimeException {
  private final transient Function<String, DamagedFileException> refusal;

  PastLimit(Function<String, DamagedFileException> refusal) {
    this.refusal = refusal;
  }

  DamagedFileException in(String path) {
    return refusal.apply(path);
  }
}
