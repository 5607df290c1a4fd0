package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.decoded;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.size;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.Optional;

/** A Parquet file, with each column's statistics over all row groups. */
public record ParquetContent(ParquetFooter footer, List<ColumnSummary> columns)
    implements Contents {
  static ParquetContent of(ParquetFooter footer) {
    return new ParquetContent(footer, ColumnSummary.allOf(footer));
  }

  @Override
  public Description describe() {
    return new Description.Builder()
        .fact("Rows", count(footer.rows()))
        .fact("Codecs", words(footer.codecs()))
        .fact("Written by", words(footer.createdBy()))
        .fact("Footer size", size(footer.range().length()))
        .section(schema())
        .section(summaries("Columns", columns))
        .section(rowGroups())
        .section(properties())
        .build();
  }

  public Section schema() {
    return Section.of("Schema", footer.schema().descendants().toList())
        .column("Field", field -> words(field.dottedPath()))
        .column("Field id", field -> exact(field.id()))
        .column("Repetition", field -> words(field.repetition()))
        .column("Physical type", field -> code(field.physicalText()))
        .column("Logical type", field -> code(field.logical().text()))
        .build();
  }

  public Section rowGroups() {
    return Section.of("Row groups", footer.rowGroups())
        .numbered("Row group")
        .column("First row", group -> exact(group.firstRow()))
        .column("Rows", group -> count(group.rows()))
        .column("Offset", group -> exact(group.range().offset()))
        .column("Size", group -> size(group.range().length()))
        .column("Uncompressed", group -> size(group.uncompressedBytes()))
        .details(group -> summaries("Chunks", ColumnSummary.allOf(group)))
        .build();
  }

  public Section properties() {
    return Section.ofProperties("Properties", footer.keyValues());
  }

  private static DescriptionCell bound(ColumnSummary summary, Optional<Value> bound) {
    return summary.isAllNull() ? DescriptionCell.Absent.NOTHING : decoded(bound);
  }

  private static Section summaries(String title, List<ColumnSummary> columns) {
    return Section.of(title, columns)
        .column("Column", summary -> words(summary.column().dottedPath()))
        .column("Min", summary -> bound(summary, summary.min()))
        .column("Max", summary -> bound(summary, summary.max()))
        .column("Nulls", summary -> count(summary.nulls()))
        .column("Size", summary -> size(summary.bytes()))
        .column("Codecs", summary -> words(summary.codecs()))
        .column("Encodings", summary -> words(summary.encodings()))
        .build();
  }
}
