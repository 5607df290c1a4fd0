package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.Footer;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.types.Types;

final class WrongRecordCount extends Check implements CheckStage.OnEntry, CheckStage.OnFooter {
  WrongRecordCount() {
    super(Rule.WRONG_RECORD_COUNT);
  }

  /** Warns where the counts of rows and values disagree. Either could be the wrong one. */
  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    long recorded = entry.file().recordCount();
    if (!entry.file().isData()
        || firstColumnAgrees(entry)
        || entry.valueCounts().containsValue(recorded)) {
      return;
    }
    for (int id : entry.valueCounts().keySet()) {
      long values = entry.valueCounts().getOrDefault(id, 0L);
      Optional<Column> flat =
          entry
              .columns()
              .byId(id)
              .filter(column -> column.depth() == 0 && column.type().isPrimitiveType());
      // Some writers leave nulls out of the count of values.
      if (flat.isPresent() && values + entry.nullCounts().getOrDefault(id, 0L) != recorded) {
        table
            .finding(this, entry.file())
            .says(
                "The manifest records {}, but counts {} in the column {}. Check the footers to see which is right.",
                Quantities.count(recorded, "row"),
                Quantities.count(values, "value"),
                table.metadata().schemas().nameOf(id))
            .repair(Repairs::rewriteData)
            .warning();
      }
    }
  }

  /** Whether the first column has a value for each row, which spares decoding the other counts. */
  private static boolean firstColumnAgrees(DecodedEntry entry) {
    List<Types.NestedField> columns = entry.columns().schema().columns();
    return !columns.isEmpty()
        && entry
            .stored()
            .file()
            .count(Metric.VALUES, columns.getFirst().fieldId())
            .equals(OptionalLong.of(entry.file().recordCount()));
  }

  @Override
  public void footer(CheckContext table, DecodedEntry entry, Footer footer) {
    long rows = footer.file().rows();
    if (rows != entry.file().recordCount()) {
      table
          .finding(this, entry.file())
          .affecting(rows)
          .says(
              "The manifest records {}, and the file has {}. Engines that count from manifests disagree with those that scan.",
              Quantities.count(entry.file().recordCount(), "row"),
              Quantities.count(rows))
          .repair(Repairs::rewriteData)
          .errorIf(entry.file().isData());
    }
  }
}
