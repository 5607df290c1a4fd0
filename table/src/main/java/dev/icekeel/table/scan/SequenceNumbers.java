package dev.icekeel.table.scan;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import java.util.Optional;
import java.util.OptionalLong;

/** The test of a sequence number that a scan and a check share. */
public final class SequenceNumbers {
  private SequenceNumbers() {}

  /**
   * Whether no manifest or file of the snapshot can have the number, which is of a later commit.
   */
  public static boolean isAbove(long number, Snapshot snapshot) {
    return number > snapshot.sequenceNumber();
  }

  /** What is impossible about an entry's number, as in "gives no sequence number for a.parquet". */
  static Optional<Damage> faultOf(ManifestEntry entry, Snapshot snapshot) {
    OptionalLong number = entry.sequenceNumber();
    if (number.isPresent() && number.getAsLong() >= 0 && !isAbove(number.getAsLong(), snapshot)) {
      return Optional.empty();
    }
    String name = FileNames.of(entry.path());
    String detail =
        number.isEmpty()
            ? "gives no sequence number for " + name
            : "gives "
                + name
                + " the impossible sequence number "
                + number.getAsLong()
                + " in a snapshot that has "
                + snapshot.sequenceNumber();
    return Optional.of(Damage.corrupt(entry.manifest().path(), detail));
  }
}
