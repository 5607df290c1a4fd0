package dev.icekeel.table.file.lone;

import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.LeafValues;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.value.Quantities;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a lone Parquet or Avro file, read for the small kinds whose rows say what they are.
 *
 * @param structure the file as its footer or header describes it
 */
record RowContent(LoneFile structure, RowFile file, Map<String, String> properties) {
  /** How much to read besides a file's structure. */
  record Reach(boolean deletes, List<PartitionSpec> specs) {}

  static LoneFile parquet(StoredFile file, Reach reach) {
    Reading<ParquetFooter> reading = ParquetFooter.read(file);
    LoneFile structure = LoneFile.of(file, FileKind.PARQUET, reading.map(ParquetContent::of));
    return reading instanceof Reading.Whole<ParquetFooter>(ParquetFooter footer)
        ? new RowContent(structure, RowFile.of(file, footer), footer.keyValues()).read(reach)
        : structure;
  }

  /** Returns the file as partition statistics or deletes if it is either, else as its structure. */
  LoneFile read(Reach reach) {
    if (PartitionStatistics.hasItsColumns(file.columns().stream().map(FileColumn::name).toList())) {
      return PartitionStatistics.read(this, reach.specs);
    }
    return reach.deletes ? DeleteContent.read(this).orElse(structure) : structure;
  }

  /** Visits some columns of the first rows, and returns why it stopped early, if it did. */
  Optional<Damage> forEach(List<Integer> positions, long limit, Consumer<List<?>> visitor) {
    try {
      file.forEach(positions, limit, visitor::accept);
    } catch (DamagedFileException e) {
      return Optional.of(e.damage());
    }
    if (file.rows() <= limit) {
      return Optional.empty();
    }
    return Optional.of(
        Damage.unsupported(
            file.stored().path(),
            "has more than the " + Quantities.count(limit, "row") + " that are shown"));
  }

  /** The fields of a row or struct that pass a test, by name. */
  static DescriptionCell.Pairs cells(
      List<FileColumn> columns, List<?> row, Predicate<FileColumn> shown) {
    Map<String, DescriptionCell> cells = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      if (shown.test(columns.get(i))) {
        cells.put(columns.get(i).name(), cell(columns.get(i), row.get(i), shown));
      }
    }
    return new DescriptionCell.Pairs(cells);
  }

  static DescriptionCell cell(
      FileColumn column, @Nullable Object datum, Predicate<FileColumn> shown) {
    if (datum == null) {
      return DescriptionCell.Absent.NULL;
    }
    return switch (column.shape()) {
      case FileColumn.Struct struct -> cells(struct.fields(), (List<?>) datum, shown);
      case FileColumn.Leaf leaf when leaf.type().isPrimitiveType() ->
          new DescriptionCell.Decoded(LeafValues.of(datum, leaf, leaf.type()));
      default -> DescriptionCells.words("(not shown)");
    };
  }
}
