package dev.icekeel.diagnose.check.rules.deletes;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.util.Optional;

/** Reads the deletion vector that a manifest entry points at. */
final class Vectors {
  private Vectors() {}

  static Reading<DeletionVector> read(StoredFile stored, KnownFile vector) {
    ByteRange range = vector.vectorRange().orElseThrow();
    return DeletionVector.read(stored, range.offset(), range.length());
  }

  /** Empty if it is damaged, which is reported when its own turn comes. */
  static Optional<DeletionVector> read(CheckContext table, KnownFile vector) {
    return vector
        .vectorRange()
        .flatMap(
            _ ->
                Reading.attempt(() -> read(table.storage().open(vector.path()), vector)).decoded());
  }
}
