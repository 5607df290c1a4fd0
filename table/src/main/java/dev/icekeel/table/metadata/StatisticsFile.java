package dev.icekeel.table.metadata;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** A Puffin file of table statistics, or a file of partition statistics, which has no blobs. */
public record StatisticsFile(
    long snapshotId,
    String path,
    OptionalLong sizeInBytes,
    OptionalLong footerSizeInBytes,
    List<Blob> blobs) {
  /**
   * What the metadata file says of a blob; {@code ndv} among the properties estimates distinct
   * values.
   */
  public record Blob(String type, List<Integer> fieldIds, Map<String, String> properties) {}
}
