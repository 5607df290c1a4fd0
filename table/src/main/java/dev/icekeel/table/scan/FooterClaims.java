package dev.icekeel.table.scan;

import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.value.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;

/** What a Parquet footer claims of the columns of a filter, and whether to believe it. */
public final class FooterClaims {
  private final Pruner pruner;
  private final RowFile file;
  private final ParquetFooter footer;

  /** By field id, the index of each column that the file holds as the table's type. */
  private final Map<Integer, Integer> leaves = new HashMap<>();

  /** Takes a Parquet file whose columns have the table's field ids. */
  public FooterClaims(Pruner pruner, RowFile file) {
    this.pruner = pruner;
    this.file = file;
    this.footer = file.footer().orElseThrow();
    findLeaves(file.columns(), List.of());
  }

  private void findLeaves(List<FileColumn> columns, List<String> parent) {
    for (FileColumn column : columns) {
      List<String> path = Stream.concat(parent.stream(), Stream.of(column.name())).toList();
      if (column.shape() instanceof FileColumn.Struct struct) {
        findLeaves(struct.fields(), path);
      }
      pruner.columns().stream()
          .filter(wanted -> column.hasId(wanted.id()))
          .forEach(wanted -> findLeaf(wanted, path));
    }
  }

  private void findLeaf(Column column, List<String> path) {
    List<ParquetField> found =
        footer.columns().stream().filter(leaf -> leaf.path().equals(path)).toList();
    if (found.size() == 1
        && found
            .getFirst()
            .orderedType()
            .filter(type -> isReadUnchanged(type, column.type()))
            .isPresent()) {
      leaves.put(column.id(), footer.columns().indexOf(found.getFirst()));
    }
  }

  /** The statistics of values that are converted as they are read say nothing of the results. */
  private static boolean isReadUnchanged(Type stored, Type wanted) {
    return wanted.isPrimitiveType()
        && TypeUtil.isPromotionAllowed(stored, wanted.asPrimitiveType());
  }

  /** The row groups that an engine skips. */
  public List<RowGroup> ruledOut() {
    return footer.rowGroups().stream()
        .filter(group -> group.rows() > 0)
        .filter(
            group ->
                !pruner.mayMatch(
                    id -> Optional.ofNullable(leaves.get(id)).map(group.chunks()::get)))
        .toList();
  }

  /**
   * Whether there is reason to doubt the footer, or the manifest's statistics, which come from it.
   */
  public boolean isInDoubt(ContentFile listed) {
    for (Column column : pruner.columns()) {
      Integer leaf = leaves.get(column.id());
      // Bounds that were taken from values of another type may be in another unit or order.
      boolean isInDoubt =
          leaf == null
              ? file.holds(column.id()) && !Claims.bounds(listed, column).equals(Range.UNKNOWN)
              : isInDoubt(listed, column, leaf);
      if (isInDoubt) {
        return true;
      }
    }
    return false;
  }

  private boolean isInDoubt(ContentFile listed, Column column, int leaf) {
    ParquetField field = footer.columns().get(leaf);
    List<ColumnChunk> chunks = footer.chunksOf(leaf);
    ColumnSummary whole = ColumnSummary.of(field, chunks);
    var range = new Range(whole.min(), whole.max());
    // Writers differ on whether a null struct counts as a null in its fields.
    OptionalLong nulls = column.depth() == 0 ? whole.nulls() : OptionalLong.empty();
    OptionalLong listedNulls = listed.count(Metric.NULLS, column.id());
    return footer.isOrderedWrongly(field)
        || Claims.isOrderedWrongly(range)
        || chunks.stream().anyMatch(Claims::isImpossible)
        || Claims.disagree(range, Claims.bounds(listed, column))
        || (nulls.isPresent() && listedNulls.isPresent() && !nulls.equals(listedNulls))
        || Claims.contradictPartition(listed, column, range, nulls.orElse(0));
  }
}
