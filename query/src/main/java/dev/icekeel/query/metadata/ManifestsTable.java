package dev.icekeel.query.metadata;

import static dev.icekeel.query.metadata.MetadataField.bigint;
import static dev.icekeel.query.metadata.MetadataField.integer;
import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.icekeel.query.metadata.ManifestSource.Listed;
import dev.icekeel.query.metadata.ManifestSource.Scope;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestFile.Content;
import dev.icekeel.table.manifest.ManifestFile.Counts;
import dev.icekeel.table.manifest.PartitionSummary;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** {@code $manifests} and {@code $all_manifests}: a row for each entry of a manifest list. */
final class ManifestsTable {
  private static final Type SUMMARY =
      Types.StructType.of(
          optional(1, "contains_null", Types.BooleanType.get()),
              optional(2, "contains_nan", Types.BooleanType.get()),
          optional(3, "lower_bound", Types.StringType.get()),
              optional(4, "upper_bound", Types.StringType.get()));

  private ManifestsTable() {}

  static Relation of(TableState state, Scope scope) {
    List<MetadataField<Listed>> fields = new ArrayList<>();
    fields.add(integer("content", row -> codeOf(row.manifest().content())));
    fields.add(MetadataField.text("path", row -> Optional.of(row.manifest().path())));
    fields.add(bigint("length", row -> row.manifest().length()));
    fields.add(integer("partition_spec_id", row -> MetadataField.widen(row.manifest().specId())));
    fields.add(bigint("added_snapshot_id", row -> row.manifest().addedSnapshotId()));
    fields.addAll(counts(Content.DATA, "data"));
    fields.addAll(counts(Content.DELETES, "delete"));
    fields.add(
        MetadataField.list(
            "partition_summaries",
            SUMMARY,
            row -> Optional.of(summaries(state.table().metadata(), row.manifest()))));
    if (scope == Scope.ALL_SNAPSHOTS) {
      fields.add(bigint("reference_snapshot_id", row -> OptionalLong.of(row.snapshotId())));
      fields.add(MetadataField.binary("key_metadata", row -> row.manifest().keyMetadata()));
    }
    return new JavaRelation<>(
        fields, context -> new ManifestSource(state, scope, context).listed());
  }

  private static OptionalLong codeOf(Content content) {
    return switch (content) {
      case DATA -> OptionalLong.of(0);
      case DELETES -> OptionalLong.of(1);
      case UNKNOWN -> OptionalLong.empty();
    };
  }

  private static List<MetadataField<Listed>> counts(Content content, String word) {
    BiFunction<String, Function<Counts, OptionalLong>, MetadataField<Listed>> count =
        (status, read) ->
            integer(
                status + "_" + word + "_files_count",
                row ->
                    row.manifest().content() == content
                        ? read.apply(row.manifest().files())
                        : OptionalLong.of(0));
    return List.of(
        count.apply("added", Counts::added),
        count.apply("existing", Counts::existing),
        count.apply("deleted", Counts::deleted));
  }

  /**
   * The partition summaries, each as a list of its fields, which is how the appender takes a
   * struct.
   */
  private static List<List<?>> summaries(TableMetadata metadata, ManifestFile manifest) {
    List<PartitionField> fields =
        metadata.spec(manifest.specId().orElse(0)).map(PartitionSpec::fields).orElse(List.of());
    List<List<?>> structs = new ArrayList<>();
    for (PartitionSummary summary : manifest.summaries()) {
      Optional<PartitionField> field =
          structs.size() < fields.size()
              ? Optional.of(fields.get(structs.size()))
              : Optional.empty();
      structs.add(
          Arrays.asList(
              summary.containsNull().orElse(null),
              summary.containsNaN().orElse(null),
              text(field, summary.lower()),
              text(field, summary.upper())));
    }
    return structs;
  }

  /** Spelled as Spark spells it, down to the word "null". */
  private static String text(Optional<PartitionField> field, Optional<Bytes> bound) {
    if (bound.isEmpty()) {
      return "null";
    }
    Optional<Type> type = field.flatMap(PartitionField::resultType);
    if (type.isEmpty() || Bound.decode(type.get(), bound.get()) instanceof Bound.Malformed) {
      return "undecodable: " + bound.get().hex();
    }
    return humanText(
        Transforms.fromString(field.orElseThrow().transform().text()), type.get(), bound.get());
  }

  private static <T> String humanText(
      org.apache.iceberg.transforms.Transform<?, T> transform, Type type, Bytes bound) {
    return transform.toHumanString(
        type, Conversions.<T>fromByteBuffer(type, ByteBuffer.wrap(bound.toArray())));
  }
}
