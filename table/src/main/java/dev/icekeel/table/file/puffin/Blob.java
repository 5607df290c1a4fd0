package dev.icekeel.table.file.puffin;

import dev.icekeel.table.file.ByteRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a Puffin footer says of one blob.
 *
 * @param fields the ids of the columns that it was computed from
 * @param snapshotId -1 for a deletion vector, as is the sequence number
 */
public record Blob(
    String type,
    List<Integer> fields,
    OptionalLong snapshotId,
    OptionalLong sequenceNumber,
    ByteRange range,
    Optional<String> codec,
    Map<String, String> properties) {

  static final String DELETION_VECTOR = "deletion-vector-v1";
  private static final String THETA_SKETCH = "apache-datasketches-theta-v1";

  public boolean isDeletionVector() {
    return type.equals(DELETION_VECTOR);
  }

  public boolean isThetaSketch() {
    return type.equals(THETA_SKETCH);
  }

  public Optional<String> referencedDataFile() {
    return Optional.ofNullable(properties.get("referenced-data-file"));
  }

  /** How many positions the footer says that a deletion vector holds. */
  public OptionalLong cardinality() {
    return count("cardinality");
  }

  /** The writer's estimate of the number of distinct values. */
  public OptionalLong distinctValues() {
    return count("ndv");
  }

  private OptionalLong count(String key) {
    String text = properties.getOrDefault(key, "");
    return text.matches("\\d{1,18}") ? OptionalLong.of(Long.parseLong(text)) : OptionalLong.empty();
  }
}
