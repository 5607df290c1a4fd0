package dev.icekeel.table.scan;

import dev.icekeel.table.TableState;
import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.manifest.PartitionSummary;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.scan.Filter.Operator;
import dev.icekeel.table.scan.Filter.Term;
import dev.icekeel.table.scan.Verdict.Reason;
import dev.icekeel.table.value.Value;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Type;

/**
 * Decides from metadata alone which data manifests and files a filter can skip. Iceberg's own
 * evaluators order NaN and -0.0 unlike SQL, believe inverted bounds and give no reasons. Safe to
 * use from several threads.
 */
public final class Pruner {
  private final TableMetadata metadata;
  private final Filter filter;
  private final Map<Integer, Column> columns;
  private final List<Column> filtered;
  private final IdentityHashMap<Term, Map<PartitionField, Optional<PartitionTest>>> projections =
      new IdentityHashMap<>();

  public Pruner(TableState state, Filter filter) {
    this.metadata = state.table().metadata();
    this.filter = filter;
    this.columns =
        Column.allOf(state.schema()).stream()
            .filter(column -> column.isLeaf() && !column.repeated())
            .collect(Collectors.toMap(Column::id, column -> column));
    register(filter);
    this.filtered =
        projections.keySet().stream()
            .map(Term::fieldId)
            .distinct()
            .sorted()
            .filter(columns::containsKey)
            .map(columns::get)
            .toList();
  }

  /** Judges a manifest by its partition summaries in the manifest list. */
  public Verdict judge(ManifestFile manifest) {
    List<PartitionField> fields =
        (manifest.specId().isPresent()
                ? metadata.spec(manifest.specId().getAsInt())
                : Optional.<PartitionSpec>empty())
            .map(PartitionSpec::fields)
            .filter(all -> all.size() == manifest.summaries().size())
            .orElse(List.of());
    return judge(
        filter,
        term -> {
          Reason reason = Reason.NO_STATISTICS;
          for (int i = 0; i < fields.size(); i++) {
            Optional<PartitionTest> test = projection(term, fields.get(i));
            if (test.isPresent()) {
              if (!test.get().mayMatch(range(fields.get(i), manifest.summaries().get(i)))) {
                return Reason.PARTITION_SUMMARY;
              }
              reason = Reason.OVERLAP;
            }
          }
          return reason;
        });
  }

  /** Judges a data file by its partition, and then by its column statistics. */
  public Verdict judge(ContentFile file) {
    if (projections.isEmpty()) {
      return judge(filter, _ -> Reason.UNFILTERED);
    }
    Partition partition = file.partition();
    Verdict byPartition =
        judge(filter, term -> inPartition(term, partition) ? Reason.OVERLAP : Reason.PARTITION);
    return byPartition.mayMatch()
        ? judge(
            filter,
            term ->
                inPartition(term, partition)
                    ? byStatistics(term, file, partition)
                    : Reason.STATISTICS)
        : byPartition;
  }

  /** Whether a Parquet row group can hold a match, by its footer, which never counts NaNs. */
  public boolean mayMatch(RowGroup group) {
    return mayMatch(
        id ->
            group.chunks().stream()
                .filter(chunk -> chunk.column().id().equals(OptionalInt.of(id)))
                .findFirst());
  }

  /** The same, given a row group's chunk for each field id. */
  boolean mayMatch(IntFunction<Optional<ColumnChunk>> chunks) {
    Function<Term, Reason> test =
        term -> {
          Optional<PossibleValues> values =
              chunks.apply(term.fieldId()).map(chunk -> range(ColumnSummary.of(chunk)));
          return values.isEmpty() || values.get().mayMatch(term.operator(), term.values())
              ? Reason.OVERLAP
              : Reason.STATISTICS;
        };
    return judge(filter, test).mayMatch();
  }

  /** The columns of which the filter's terms speak. */
  public List<Column> columns() {
    return filtered;
  }

  public Filter filter() {
    return filter;
  }

  private static PossibleValues range(ColumnSummary chunk) {
    boolean floating =
        chunk
            .column()
            .orderedType()
            .filter(
                type -> type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE)
            .isPresent();
    return new PossibleValues(
        chunk.min().orElse(null),
        chunk.max().orElse(null),
        !chunk.isAllNull(),
        chunk.nulls().orElse(1) > 0,
        floating,
        false);
  }

  private void register(Filter part) {
    switch (part) {
      case Filter.All all -> all.parts().forEach(this::register);
      case Filter.Any any -> any.parts().forEach(this::register);
      case Term term -> projections.put(term, new ConcurrentHashMap<>());
      case Filter.Opaque _ -> {}
    }
  }

  private static Verdict judge(Filter filter, Function<Term, Reason> test) {
    return switch (filter) {
      case Term term -> new Verdict(test.apply(term), term);
      case Filter.Opaque _ -> new Verdict(Reason.OPAQUE, filter);
      case Filter.All all -> {
        // Of the reasons to keep, the later ones are the more worth mending.
        var kept = new Verdict(Reason.UNFILTERED, filter);
        for (Filter part : all.parts()) {
          Verdict verdict = judge(part, test);
          if (!verdict.mayMatch()) {
            yield verdict;
          }
          if (verdict.reason().compareTo(kept.reason()) > 0) {
            kept = verdict;
          }
        }
        yield kept;
      }
      case Filter.Any any -> {
        Reason skipped = Reason.STATISTICS;
        for (Filter part : any.parts()) {
          Verdict verdict = judge(part, test);
          if (verdict.mayMatch()) {
            yield verdict;
          }
          skipped = verdict.reason();
        }
        yield new Verdict(skipped, filter);
      }
    };
  }

  private Optional<PartitionTest> projection(Term term, PartitionField field) {
    if (!field.hasSource(term.fieldId())) {
      return Optional.empty();
    }
    return Objects.requireNonNull(projections.get(term))
        .computeIfAbsent(field, _ -> PartitionTest.project(term, field));
  }

  private boolean inPartition(Term term, Partition partition) {
    for (Partition.Item item : partition.items()) {
      Optional<PartitionTest> test = projection(term, item.field());
      if (test.isPresent() && !test.get().mayMatch(PossibleValues.exactly(item.value()))) {
        return false;
      }
    }
    return true;
  }

  private static PossibleValues range(PartitionField field, PartitionSummary summary) {
    Type type = field.resultType().orElseThrow();
    // Java summarises UUIDs in signed order.
    boolean ordered = type.typeId() != Type.TypeID.UUID;
    boolean mayHoldNull = summary.containsNull().orElse(true);
    // With no bounds, every value is null or NaN; but some writers just leave bounds out.
    return PossibleValues.between(
        type,
        summary.lower().filter(_ -> ordered),
        summary.upper().filter(_ -> ordered),
        true,
        mayHoldNull,
        summary.containsNaN().orElse(true));
  }

  private Reason byStatistics(Term term, ContentFile file, Partition partition) {
    Column column = columns.get(term.fieldId());
    if (column == null) {
      return Reason.OPAQUE;
    }
    int id = column.id();
    long values = file.count(Metric.VALUES, id).orElse(-1);
    long nulls = file.count(Metric.NULLS, id).orElse(-1);
    long nans = file.count(Metric.NANS, id).orElse(-1);
    // Writers differ on whether a null struct counts as a null in its fields.
    boolean topLevel = column.depth() == 0;
    boolean onlyNullOrNaN = values > 0 && nulls >= 0 && nulls + Math.max(nans, 0) == values;
    PossibleValues range =
        PossibleValues.between(
            column.type(),
            file.lowerBound(id),
            file.upperBound(id),
            !onlyNullOrNaN,
            nulls != 0 || !topLevel,
            nans != 0 && !(values > 0 && nulls == values));
    if (!range.mayMatch(term.operator(), term.values())) {
      return Reason.STATISTICS;
    }
    if (onlyDefaultSpecPrunes(term, partition)) {
      return Reason.OLDER_SPEC;
    }
    if (term.operator() == Operator.IS_NULL || term.operator() == Operator.NOT_NULL) {
      return nulls < 0 ? Reason.NO_STATISTICS : Reason.OVERLAP;
    }
    if (range.invalid()) {
      return Reason.INVALID_BOUND;
    }
    if (!range.ordinaryMayMatch(term.operator(), term.values())) {
      return Reason.MAYBE_NAN;
    }
    if (range.lower() == null || range.upper() == null) {
      return partition.identityOf(id).isPresent() ? Reason.OVERLAP : Reason.NO_STATISTICS;
    }
    return extendsCutBound(term, range.lower()) ? Reason.TRUNCATED_BOUND : Reason.OVERLAP;
  }

  private boolean onlyDefaultSpecPrunes(Term term, Partition partition) {
    return metadata.defaultSpecId().orElse(partition.specId()) != partition.specId()
        && partition.items().stream().noneMatch(item -> projection(term, item.field()).isPresent())
        && metadata.defaultSpec().stream()
            .flatMap(spec -> spec.fields().stream())
            .anyMatch(field -> projection(term, field).isPresent());
  }

  private static boolean extendsCutBound(Term term, Value lower) {
    return PossibleValues.mayBeCut(lower)
        && term.values().stream()
            .anyMatch(
                value ->
                    value.text().length() > lower.text().length()
                        && value.text().startsWith(lower.text()));
  }
}
