package dev.icekeel.diagnose.check.rules.deletes;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Reading;
import java.util.Optional;
import java.util.stream.LongStream;

/** Reads a deletion vector whose manifest entry is no longer at hand, to compare another with. */
final class VectorReader {
  private VectorReader() {}

  /** Returns nothing for a damaged vector, which is reported when its own entry is checked. */
  static Optional<DeletionVector> read(CheckContext table, KnownFile vector) {
    return vector
        .vectorRange()
        .flatMap(
            range ->
                Reading.attempt(
                        () ->
                            DeletionVector.read(
                                table.storage().open(vector.path()),
                                range.offset(),
                                range.length()))
                    .decoded());
  }

  /** How many of some deleted positions a vector does not hold. */
  static long countLacking(DeletionVector vector, LongStream positions) {
    return positions.filter(position -> !vector.contains(position)).count();
  }
}
