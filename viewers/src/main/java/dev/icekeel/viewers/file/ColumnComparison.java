package dev.icekeel.viewers.file;

import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.iceberg.types.Type;

/** What a Parquet footer and a manifest each say of one column. */
record ColumnComparison(List<Line> lines) {
  /** From the mildest to the gravest. */
  enum Verdict {
    /** One of the two is silent. */
    NOT_COMPARED,
    SAME,
    /** The manifest's bound lies outside the footer's, which is legal and usual for text. */
    WIDER,
    DIFFERS
  }

  record Line(String name, Optional<String> footer, Optional<String> manifest, Verdict verdict) {}

  static ColumnComparison of(ColumnSummary summary, ContentFile recorded, Schemas schemas) {
    // Iceberg's field ids are positive, so a column without one finds nothing in the manifest.
    int id = summary.column().id().orElse(-1);
    Optional<Type> type =
        schemas.column(id).map(Column::type).or(() -> summary.column().orderedType());
    Function<Optional<Bytes>, Optional<Bound>> decode =
        stored -> stored.flatMap(bytes -> type.map(known -> Bound.decode(known, bytes)));
    return new ColumnComparison(
        List.of(
            bound("Lower bound", summary.min(), decode.apply(recorded.lowerBound(id)), -1),
            bound("Upper bound", summary.max(), decode.apply(recorded.upperBound(id)), 1),
            count("Values", OptionalLong.of(summary.values()), recorded.count(Metric.VALUES, id)),
            count("Nulls", summary.nulls(), recorded.count(Metric.NULLS, id))));
  }

  Verdict verdict() {
    return lines.stream().map(Line::verdict).max(Comparator.naturalOrder()).orElseThrow();
  }

  private static Line bound(
      String name, Optional<Value> footer, Optional<Bound> stored, int outwards) {
    Optional<Value> manifest = stored.flatMap(Bound::decoded);
    Verdict verdict = Verdict.NOT_COMPARED;
    if (footer.isPresent()
        && manifest.isPresent()
        && SqlOrder.comparable(footer.get(), manifest.get())) {
      int order = Integer.signum(SqlOrder.compare(manifest.get(), footer.get()));
      verdict = order == 0 ? Verdict.SAME : order == outwards ? Verdict.WIDER : Verdict.DIFFERS;
    } else if (stored.isPresent() && manifest.isEmpty()) {
      verdict = Verdict.DIFFERS;
    }
    return new Line(name, footer.map(Value::text), stored.map(Bound::text), verdict);
  }

  private static Line count(String name, OptionalLong footer, OptionalLong manifest) {
    Verdict verdict =
        footer.isEmpty() || manifest.isEmpty()
            ? Verdict.NOT_COMPARED
            : footer.equals(manifest) ? Verdict.SAME : Verdict.DIFFERS;
    return new Line(name, text(footer), text(manifest), verdict);
  }

  private static Optional<String> text(OptionalLong count) {
    return count.stream().mapToObj(Quantities::count).findFirst();
  }
}
