package dev.icekeel.table.scan;

import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.manifest.ScopedFile;
import dev.icekeel.table.metadata.PartitionSpec;
import java.util.Optional;
import java.util.OptionalLong;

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

  /**
   * All the tests together, but for {@link #isSupersededByVector}, which takes the whole snapshot
   * to tell.
   */
  public static DeleteScope of(ScopedFile delete, ScopedFile data) {
    Optional<String> target = delete.target();
    if (target.isPresent() && !target.get().equals(data.path())) {
      return OTHER_PATH;
    }
    // Like Iceberg Java, take a delete that names this very file whatever partition it claims.
    return target.isPresent() ? bySequenceNumber(delete, data) : withoutPath(delete, data);
  }

  /** The tests for a delete file whose bounds on the path are false, or that has none. */
  public static DeleteScope withoutPath(ScopedFile delete, ScopedFile data) {
    DeleteScope byPartition = byPartition(delete, data);
    if (byPartition == OTHER_PARTITION) {
      return OTHER_PARTITION;
    }
    DeleteScope bySequenceNumber = bySequenceNumber(delete, data);
    return bySequenceNumber == APPLIES ? byPartition : bySequenceNumber;
  }

  /** Whether a delete is ignored for a data file to which a deletion vector applies. */
  public static boolean isSupersededByVector(ContentFile delete) {
    return delete.content() == FileContent.POSITION_DELETES && !delete.isDeletionVector();
  }

  /** Whether it is an equality delete without a partition, which applies to every partition. */
  public static boolean isGlobal(ScopedFile delete) {
    return delete.content() == FileContent.EQUALITY_DELETES
        && delete.spec().filter(PartitionSpec::isUnpartitioned).isPresent();
  }

  /** The test of partitions alone. */
  public static DeleteScope byPartition(ScopedFile delete, ScopedFile data) {
    if (isGlobal(delete)) {
      return APPLIES;
    }
    Partition ofDelete = delete.partition();
    Partition ofData = data.partition();
    if (!ofDelete.complete() || !ofData.complete()) {
      return UNDECIDABLE;
    }
    return ofDelete.equals(ofData) ? APPLIES : OTHER_PARTITION;
  }

  /** The test of sequence numbers alone. */
  public static DeleteScope bySequenceNumber(ScopedFile delete, ScopedFile data) {
    OptionalLong ofDelete = delete.sequenceNumber();
    OptionalLong ofData = data.sequenceNumber();
    if (ofDelete.isEmpty() || ofData.isEmpty()) {
      return UNDECIDABLE;
    }
    int order = Long.compare(ofData.getAsLong(), ofDelete.getAsLong());
    return order < 0 || (order == 0 && delete.content() == FileContent.POSITION_DELETES)
        ? APPLIES
        : TOO_OLD;
  }
}
