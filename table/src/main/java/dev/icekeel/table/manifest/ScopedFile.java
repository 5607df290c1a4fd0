package dev.icekeel.table.manifest;

import dev.icekeel.table.metadata.PartitionSpec;
import java.util.Optional;
import java.util.OptionalLong;

/** What decides whether a delete file applies to a data file, for a file of either kind. */
public interface ScopedFile {
  String path();

  FileContent content();

  /** Empty if the spec under which it was written is not known. */
  Optional<PartitionSpec> spec();

  Partition partition();

  /** The data sequence number; empty if it is wrongly absent. */
  OptionalLong sequenceNumber();

  /** The one data file that position deletes are for, where the manifest says. */
  Optional<String> target();
}
