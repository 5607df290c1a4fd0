package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Entry;
import dev.icekeel.diagnose.check.inspection.Footer;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.Match;
import dev.icekeel.diagnose.check.inspection.Retyping;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.table.NodeAddress;

final class WrongColumnType extends Check implements Stage.OnMetadata, Stage.OnFooter {
  WrongColumnType() {
    super(
        "wrong-column-type",
        Depth.METADATA,
        "A column's type changed in a way that is no promotion, or a file holds another type than the schema's.");
  }

  @Override
  public void metadata(Inspection table) {
    for (Retyping change : table.retypings()) {
      table
          .fault(this)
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
  public void footer(Inspection table, Entry entry, Footer footer) {
    for (Match match : footer.matching().matches()) {
      Match.Fit fit = match.fit();
      // What is in a dropped column is never read.
      if (fit != Match.Fit.EXACT
          && (!entry.file().isData()
              || entry.columns().schema().findField(match.column().id()) != null)) {
        table
            .fault(this, entry.file())
            .says(
                "The column {} is {} in the table, and the file holds {}. {}",
                match.column().name(),
                match.column().type(),
                match.storedType(),
                fit == Match.Fit.WRONG
                    ? "Engines fail, or read wrong values."
                    : "Some engines refuse that.")
            .repair(
                repairs ->
                    fit == Match.Fit.WRONG
                        ? new Repair(
                            "Read the file as it is, write its rows again with a cast, and drop its entry.")
                        : repairs.rewriteData())
            .errorIf(fit == Match.Fit.WRONG);
      }
    }
  }
}
