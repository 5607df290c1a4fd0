package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.file.orc.OrcFooter;
import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a Parquet, ORC or Avro file says about itself, with its columns matched to the table's.
 *
 * @param ranges by field id, for the columns whose statistics the footer has
 */
public record Footer(
    RowFile file,
    Matching matching,
    Map<Integer, Range> ranges,
    Map<Integer, Long> nullCounts,
    List<String> codecs) {

  /** Fails with a {@link DamagedFileException}. */
  public static Footer read(CheckContext table, DecodedEntry entry, StoredFile stored) {
    RowFile file = RowFile.open(stored, entry.file().format());
    Optional<ParquetFooter> parquet = file.footer();
    Matching matching = new Matching(file, entry, table.nameMapping());
    Map<Integer, Range> ranges = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<List<String>, Column> leaves = new HashMap<>();
    matching.comparable().forEach(match -> leaves.put(match.path(), match.column()));
    List<String> codecs = List.of();
    if (parquet.isPresent()) {
      codecs = parquet.get().codecs();
      for (ColumnSummary summary : ColumnSummary.allOf(parquet.get())) {
        Column column = leaves.get(summary.column().path());
        if (column != null) {
          ranges.put(column.id(), new Range(summary.min(), summary.max()));
          summary.nulls().ifPresent(count -> nulls.put(column.id(), count));
        }
      }
    } else if (file.format() == RowFile.Format.ORC) {
      OrcFooter orc = OrcFooter.read(stored).orRefuse();
      codecs = List.of(orc.codec());
      for (OrcFooter.Column summary : orc.columns()) {
        Column column = leaves.get(summary.path());
        if (column != null) {
          ranges.put(
              column.id(),
              new Range(orcValue(column, summary.min()), orcValue(column, summary.max())));
          summary.values().ifPresent(count -> nulls.put(column.id(), orc.rows() - count));
        }
      }
    }
    return new Footer(file, matching, ranges, nulls, codecs);
  }

  /** Only the types that every ORC writer has stated exactly. */
  private static Optional<Value> orcValue(Column column, Optional<String> text) {
    return switch (column.type().typeId()) {
      case INTEGER, LONG ->
          text.filter(digits -> digits.matches("-?\\d{1,18}"))
              .map(digits -> new Value.Integral(Long.parseLong(digits)));
      case STRING ->
          text.filter(letters -> letters.chars().allMatch(letter -> letter < 128))
              .map(Value.Text::new);
      default -> Optional.empty();
    };
  }
}
