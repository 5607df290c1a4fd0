package dev.icekeel.diagnose.explore;

import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.PartitionSummary;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A manifest's range of one partition field, decoded.
 *
 * @param field empty where the spec is unknown or does not fit the summaries
 */
public record PartitionRange(Optional<PartitionField> field, PartitionSummary summary) {
  public static List<PartitionRange> of(TableMetadata metadata, ManifestFile manifest) {
    List<PartitionSummary> summaries = manifest.summaries();
    Optional<List<PartitionField>> fields =
        metadata
            .spec(manifest.specId().orElse(-1))
            .map(PartitionSpec::fields)
            .filter(all -> all.size() == summaries.size());
    return IntStream.range(0, summaries.size())
        .mapToObj(i -> new PartitionRange(fields.map(all -> all.get(i)), summaries.get(i)))
        .toList();
  }

  public String lower() {
    return describe(summary.lower());
  }

  public String upper() {
    return describe(summary.upper());
  }

  /** As in "2026-01 to 2026-04, null". */
  public String text() {
    boolean holdsNull = summary.containsNull().orElse(false);
    if (summary.lower().isEmpty() && summary.upper().isEmpty()) {
      return holdsNull ? "null" : "no bounds";
    }
    return (summary.lower().equals(summary.upper()) ? lower() : lower() + " to " + upper())
        + (holdsNull ? ", null" : "");
  }

  private String describe(Optional<Bytes> stored) {
    return stored
        .map(
            bytes ->
                field
                    .flatMap(
                        known ->
                            known
                                .resultType()
                                .map(type -> Bound.decode(type, bytes))
                                .map(
                                    bound ->
                                        bound
                                            .decoded()
                                            .map(known.transform()::describe)
                                            .orElseGet(bound::text)))
                    .orElseGet(() -> "0x" + bytes.hex()))
        .orElse("none");
  }
}
