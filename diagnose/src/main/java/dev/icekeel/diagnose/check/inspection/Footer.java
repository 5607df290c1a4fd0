package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.table.file.orc.OrcFooter;
import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a Parquet, ORC or Avro file says about itself, with its columns matched to the table's.
 *
 * @param whole the statistics of all the rows, which for Parquet are those of its parts joined
 * @param parts those of each row group or stripe, in order; none for Avro
 */
public record Footer(
    RowFile file,
    ColumnMatcher matching,
    FooterStatistics whole,
    List<FooterStatistics> parts,
    List<String> codecs) {

  /** Fails with a {@link DamagedFileException}. */
  public static Footer read(CheckContext table, DecodedEntry entry, StoredFile stored) {
    RowFile file = RowFile.open(stored, entry.file().format());
    var matching = new ColumnMatcher(file, entry, table.nameMapping());
    return switch (file.format()) {
      case PARQUET -> ofParquet(file, matching);
      case ORC -> ofOrc(table, file, matching);
      case AVRO ->
          new Footer(
              file,
              matching,
              new FooterStatistics(FooterStatistics.WHOLE_FILE, file.rows(), Map.of()),
              List.of(),
              List.of());
    };
  }

  private static Footer ofParquet(RowFile file, ColumnMatcher matching) {
    ParquetFooter parquet = file.footer().orElseThrow();
    Map<List<String>, ColumnMatch> byPath = new HashMap<>();
    matching
        .leaves()
        .forEach(match -> byPath.put(parquetPath(parquet.schema(), file.columns(), match), match));

    List<FooterStatistics> parts = new ArrayList<>();
    for (RowGroup group : parquet.rowGroups()) {
      parts.add(
          FooterStatistics.ofParquet(
              "row group " + parts.size(), group.rows(), ColumnSummary.allOf(group), byPath));
    }
    var whole =
        FooterStatistics.ofParquet(
            FooterStatistics.WHOLE_FILE,
            parquet.statedRows(),
            ColumnSummary.allOf(parquet),
            byPath);
    return new Footer(file, matching, whole, parts, parquet.codecs());
  }

  /** The path of a leaf in Parquet's schema, where lists and maps have levels of their own. */
  private static List<String> parquetPath(
      ParquetField root, List<FileColumn> columns, ColumnMatch match) {
    ParquetField field = root.children().get(match.positions().getFirst());
    FileColumn column = columns.get(match.positions().getFirst());
    for (int position : match.positions().subList(1, match.positions().size())) {
      field =
          switch (column.shape()) {
            case FileColumn.ListOf list when list.twoLevel() ->
                field.repetition() == ParquetField.Repetition.REPEATED
                        && field.logical() != LogicalType.Plain.LIST
                    ? field
                    : field.children().getFirst();
            case FileColumn.ListOf _, FileColumn.MapOf _ ->
                field.children().getFirst().children().get(position);
            default -> field.children().get(position);
          };
      column = column.children().get(position);
    }
    return field.path();
  }

  private static Footer ofOrc(CheckContext table, RowFile file, ColumnMatcher matching) {
    OrcFooter orc = OrcFooter.read(file.stored()).orRefuse();
    Map<List<String>, ColumnMatch> byPath = new HashMap<>();
    matching.leaves().forEach(match -> byPath.put(match.path(), match));

    Reading<List<List<OrcFooter.Column>>> reading = OrcFooter.readStripeStatistics(file.stored());
    reading
        .damage()
        .ifPresent(
            damage ->
                table.collector().couldNotCheck(Rule.WRONG_FOOTER_STATISTICS, damage.message()));
    List<List<OrcFooter.Column>> byStripe = reading.decoded().orElse(List.of());
    List<FooterStatistics> parts = new ArrayList<>();
    for (OrcFooter.Stripe stripe : orc.stripes()) {
      int number = parts.size();
      parts.add(
          FooterStatistics.ofOrc(
              "stripe " + number,
              stripe.rows(),
              number < byStripe.size() ? byStripe.get(number) : List.of(),
              byPath));
    }
    var whole =
        FooterStatistics.ofOrc(FooterStatistics.WHOLE_FILE, orc.rows(), orc.columns(), byPath);
    return new Footer(file, matching, whole, parts, List.of(orc.codec()));
  }

  /**
   * Whether the statistics of the whole file are stored, and not merely those of its parts joined.
   */
  public boolean storesWhole() {
    return file.format() == RowFile.Format.ORC;
  }
}
