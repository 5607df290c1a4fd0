package dev.icekeel.table.file.lone;

import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.PartitionSpec;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A Parquet or Avro file, with what it takes to tell what its rows are.
 *
 * @param structure the file as its footer or header describes it
 * @param columns the names of its top-level columns, and perhaps of nested ones
 */
record RowFile(
    LoneFile structure,
    FileRows rows,
    List<String> columns,
    List<Integer> fieldIds,
    Map<String, String> properties) {

  /** How much to read besides a file's structure. */
  record Reach(boolean deletes, List<PartitionSpec> specs) {}

  static LoneFile parquet(StoredFile file, Reach reach) {
    Reading<ParquetFooter> reading = ParquetFooter.read(file);
    LoneFile structure = LoneFile.of(file, FileKind.PARQUET, reading.map(ParquetContent::of));
    return reading
        .decoded()
        .map(
            footer ->
                new RowFile(
                        structure,
                        FileRows.ofParquet(file, footer),
                        footer.schema().children().stream().map(ParquetField::name).toList(),
                        ids(footer.columns().stream().map(ParquetField::id)),
                        footer.keyValues())
                    .read(reach))
        .orElse(structure);
  }

  static List<Integer> ids(Stream<OptionalInt> ids) {
    return ids.flatMapToInt(OptionalInt::stream).boxed().toList();
  }

  LoneFile read(Reach reach) {
    if (!structure.problems().isEmpty()) {
      return structure;
    }
    if (PartitionStatistics.hasItsColumns(columns)) {
      return PartitionStatistics.read(rows, reach.specs);
    }
    return reach.deletes ? DeleteContent.read(this).orElse(structure) : structure;
  }
}
