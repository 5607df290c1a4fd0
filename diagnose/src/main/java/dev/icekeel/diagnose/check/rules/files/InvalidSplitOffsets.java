package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.Footer;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.value.Quantities;
import java.util.List;

final class InvalidSplitOffsets extends Check implements CheckStage.OnEntry, CheckStage.OnFooter {
  InvalidSplitOffsets() {
    super(Rule.INVALID_SPLIT_OFFSETS);
  }

  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    List<Long> offsets = entry.stored().file().splitOffsets().orElse(List.of());
    for (int i = 0; i < offsets.size(); i++) {
      long offset = offsets.get(i);
      if (offset < 0 || offset >= entry.file().size()) {
        report(
            table,
            entry,
            "The split offset "
                + offset
                + " lies outside the file's "
                + Quantities.count(entry.file().size(), "byte"));
      } else if (i > 0 && offset <= offsets.get(i - 1)) {
        report(
            table,
            entry,
            "The split offset "
                + offset
                + " follows "
                + offsets.get(i - 1)
                + ", where offsets must ascend");
      }
    }
  }

  /** A reader gives a row group to the split that holds its middle. */
  @Override
  public void footer(CheckContext table, DecodedEntry entry, Footer footer) {
    entry
        .stored()
        .file()
        .splitOffsets()
        .filter(offsets -> !offsets.isEmpty())
        .ifPresent(
            offsets ->
                footer
                    .parquet()
                    .flatMap(
                        parquet ->
                            parquet.rowGroups().stream()
                                .filter(group -> group.rows() > 0)
                                .findFirst())
                    .map(RowGroup::range)
                    .filter(range -> offsets.getFirst() > range.offset() + range.length() / 2)
                    .ifPresent(
                        range ->
                            report(
                                table,
                                entry,
                                "The first split offset is "
                                    + offsets.getFirst()
                                    + ", past the middle of the row group that starts at "
                                    + range.offset())));
  }

  private void report(CheckContext table, DecodedEntry entry, String fault) {
    table
        .finding(this, entry.file())
        .says("{}. Some engines then fail, or skip rows.", fault)
        .repair(Repairs::rewriteData)
        .warning();
  }
}
