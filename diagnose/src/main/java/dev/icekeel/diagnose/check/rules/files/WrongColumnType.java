package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.ColumnMatch;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.Footer;
import dev.icekeel.diagnose.check.inspection.IllegalTypeChange;
import dev.icekeel.table.NodeAddress;

final class WrongColumnType extends Check implements CheckStage.OnMetadata, CheckStage.OnFooter {
  WrongColumnType() {
    super(Rule.WRONG_COLUMN_TYPE);
  }

  @Override
  public void metadata(CheckContext table) {
    for (IllegalTypeChange change : table.illegalTypeChanges()) {
      table
          .finding(this)
          .at(new NodeAddress.Layouts())
          .says(
              "The column {} changed from {} to {}, which the specification does not allow. Files from before cannot be read rightly.",
              change.column().name(),
              change.before(),
              change.column().type())
          .repair(
              repairs ->
                  repairs.editMetadata(
                      "give the column its old type; then add a column of the new one"))
          .error();
    }
  }

  @Override
  public void footer(CheckContext table, DecodedEntry entry, Footer footer) {
    for (ColumnMatch match : footer.matching().matches()) {
      ColumnMatch.Fit fit = match.fit();
      // What is in a dropped column is never read.
      if (fit != ColumnMatch.Fit.EXACT
          && (!entry.file().isData()
              || entry.columns().schema().findField(match.column().id()) != null)) {
        table
            .finding(this, entry.file())
            .says(
                "The column {} is {} in the table, and the file holds {}. {}",
                match.column().name(),
                match.column().type(),
                match.storedType(),
                fit == ColumnMatch.Fit.WRONG
                    ? "Engines fail, or read wrong values."
                    : "Some engines refuse that.")
            .repair(
                repairs ->
                    fit == ColumnMatch.Fit.WRONG
                        ? new Repair(
                            "Read the file as it is, write its rows again with a cast, and drop its entry.")
                        : repairs.rewriteData())
            .errorIf(fit == ColumnMatch.Fit.WRONG);
      }
    }
  }
}
