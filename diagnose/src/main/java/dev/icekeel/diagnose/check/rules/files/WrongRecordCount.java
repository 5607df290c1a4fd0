package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.Footer;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.OptionalLong;
import org.apache.iceberg.types.Types;

final class WrongRecordCount extends Check implements CheckStage.OnEntry, CheckStage.OnFooter {
  WrongRecordCount() {
    super(Rule.WRONG_RECORD_COUNT);
  }

  /** Only a hint: either figure could be the wrong one. */
  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    long recorded = entry.file().recordCount();
    if (entry.file().isData()
        && !firstColumnAgrees(entry)
        && !entry.valueCounts().containsValue(recorded)) {
      entry
          .valueCounts()
          .forEach(
              (id, values) -> {
                // Some writers leave nulls out of the count of values.
                if (values + entry.nullCounts().getOrDefault(id, 0L) != recorded
                    && entry
                        .columns()
                        .byId(id)
                        .filter(column -> column.depth() == 0 && column.type().isPrimitiveType())
                        .isPresent()) {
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
              });
    }
  }

  /** Nearly always so, and seen without decoding the other columns' counts. */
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
