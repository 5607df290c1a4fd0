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
import org.apache.iceberg.types.Type;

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

  /** The bound as its transform means it, or in hex where the field's type is unknown. */
  private String describe(Optional<Bytes> stored) {
    if (stored.isEmpty()) {
      return "none";
    }
    Optional<Type> type = field.flatMap(PartitionField::resultType);
    if (type.isEmpty()) {
      return "0x" + stored.get().hex();
    }
    Bound bound = Bound.decode(type.get(), stored.get());
    return bound.decoded().map(field.orElseThrow().transform()::describe).orElseGet(bound::text);
  }
}
