package dev.icekeel.table.scan;

import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.PartitionSpec;
import java.util.Optional;

/** The specification's tests of whether a delete file applies to a data file. */
public enum DeleteScope {
  /** It applies; which rows it removes depends on its contents. */
  APPLIES,
  /** It is for one other data file. */
  OTHER_PATH,
  /** It was written for another partition or spec. */
  OTHER_PARTITION,
  /** The rows are newer than the delete or, for an equality delete, as new. */
  TOO_OLD,
  /** A sequence number or partition that the test needs is not recorded. */
  UNDECIDABLE;

  /** A deletion vector also supersedes position delete files: {@link DeleteIndex} sees to that. */
  public static DeleteScope of(ManifestEntry delete, ManifestEntry data) {
    Optional<String> target = delete.file().onlyTarget();
    if (target.isPresent() && !target.get().equals(data.file().path())) {
      return OTHER_PATH;
    }
    DeleteScope bySequenceNumber = bySequenceNumber(delete, data);
    // Like Iceberg Java, take a delete that names this very file whatever partition it claims.
    if (target.isPresent() || isGlobal(delete)) {
      return bySequenceNumber;
    }
    Partition deletes = delete.file().partition();
    Partition rows = data.file().partition();
    if (!deletes.complete() || !rows.complete()) {
      return bySequenceNumber == TOO_OLD ? TOO_OLD : UNDECIDABLE;
    }
    return deletes.equals(rows) ? bySequenceNumber : OTHER_PARTITION;
  }

  /** An equality delete written without a partition applies to every partition. */
  public static boolean isGlobal(ManifestEntry delete) {
    return delete.file().content() == FileContent.EQUALITY_DELETES
        && delete.manifest().spec().filter(PartitionSpec::isUnpartitioned).isPresent();
  }

  /** The test of sequence numbers alone. */
  public static DeleteScope bySequenceNumber(ManifestEntry delete, ManifestEntry data) {
    Optional<Inheritable> ofDelete = delete.dataSequenceNumber();
    Optional<Inheritable> ofData = data.dataSequenceNumber();
    if (ofDelete.isEmpty() || ofData.isEmpty()) {
      return UNDECIDABLE;
    }
    int order = Long.compare(ofData.get().value(), ofDelete.get().value());
    return order < 0 || (order == 0 && delete.file().content() == FileContent.POSITION_DELETES)
        ? APPLIES
        : TOO_OLD;
  }
}
