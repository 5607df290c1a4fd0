package dev.icekeel.diagnose.check.rules.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.diagnose.check.finding.Message;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.ColumnMatch;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.FindingBuilder;
import dev.icekeel.diagnose.check.inspection.Footer;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.check.inspection.RowStatistics;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.Value;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;

final class WrongBounds extends Check implements CheckStage.OnFooter, CheckStage.OnRows {
  /** No writer cuts a footer's statistics to fewer bytes than this. */
  private static final int SHORTEST_CUT = 8;

  /** Rounding a cut maximum up changes its last character, which takes up to four bytes. */
  private static final int ROUNDED_BYTES = 4;

  WrongBounds() {
    super(Rule.WRONG_BOUNDS);
  }

  @Override
  public void footer(CheckContext table, DecodedEntry entry, Footer footer) {
    if (!boundsRows(entry)) {
      return;
    }
    for (ColumnMatch match : footer.matching().comparable()) {
      Column column = match.column();
      Range recorded = entry.bounds(column);
      Range found = footer.ranges().getOrDefault(column.id(), Range.UNKNOWN);
      compare(
          table,
          entry,
          column,
          new Range(
              found.lower().filter(min -> !mayBeCut(min, recorded.lower(), 0)),
              found.upper().filter(max -> !mayBeCut(max, recorded.upper(), ROUNDED_BYTES))),
          "its footer gives");
      Optional.ofNullable(footer.nullCounts().get(column.id()))
          .ifPresent(nulls -> nulls(table, entry, column, nulls, footer.file().rows()));
    }
  }

  @Override
  public void rows(CheckContext table, DecodedEntry entry, RowStatistics rows) {
    if (!boundsRows(entry)) {
      return;
    }
    for (RowStatistics.ColumnFacts facts : rows.columns()) {
      Column column = facts.column();
      compare(table, entry, column, facts.range(), "its rows reach");
      nulls(table, entry, column, facts.nulls(), rows.rows());
      if (facts.nans() > 0
          && entry.stored().file().count(Metric.NANS, column.id()).equals(OptionalLong.of(0))) {
        finding(table, entry)
            .affecting(facts.nans())
            .says(
                "The manifest counts no NaN in {}, and the file has {}. Filters lose those rows.",
                column.name(),
                Quantities.count(facts.nans()))
            .error();
      }
    }
  }

  /** Whether the entry's bounds are on rows. Those of position deletes are on paths. */
  private static boolean boundsRows(DecodedEntry entry) {
    return entry.file().content() != FileContent.POSITION_DELETES;
  }

  private void compare(
      CheckContext table, DecodedEntry entry, Column column, Range found, String witness) {
    Range recorded = entry.bounds(column);
    Optional<Value> outside =
        found.lower().filter(recorded::excludes).or(() -> found.upper().filter(recorded::excludes));
    if (outside.isPresent() && !found.isInverted()) {
      finding(table, entry)
          .says(
              "The manifest bounds {} by {}, but {} {}. Filters on the column lose rows without an error.",
              column.name(),
              new Message.Data(recorded.text()),
              witness,
              outside.get())
          .error();
    }
  }

  /**
   * Compares the null counts of a top-level column. Writers disagree on whether a field of a null
   * struct counts as null.
   */
  private void nulls(CheckContext table, DecodedEntry entry, Column column, long found, long rows) {
    long recorded = entry.nullCounts().getOrDefault(column.id(), found);
    if (recorded != found
        && recorded >= 0
        && column.depth() == 0
        && !table.collector().hasError(Rule.NULL_IN_REQUIRED, entry.file().path())) {
      boolean losesRows =
          recorded == 0
              || (entry.valueCounts().getOrDefault(column.id(), -1L) == recorded && found < rows);
      finding(table, entry)
          .says(
              "The manifest counts {} in {}, and the file has {}.{}",
              Quantities.count(recorded, "null"),
              column.name(),
              Quantities.count(found),
              losesRows ? " Filters on the column lose rows without an error." : "")
          .errorIf(losesRows);
    }
  }

  /** Whether a footer's figure could be a shortened form of a value within the recorded bound. */
  private static boolean mayBeCut(Value figure, Optional<Value> bound, int roundedBytes) {
    byte[] cut = bytesOf(figure);
    byte[] whole = bound.map(WrongBounds::bytesOf).orElse(new byte[0]);
    int kept = cut.length - roundedBytes;
    return cut.length >= SHORTEST_CUT
        && whole.length >= kept
        && Arrays.equals(cut, 0, kept, whole, 0, kept);
  }

  private static byte[] bytesOf(Value value) {
    return switch (value) {
      case Value.Text text -> text.value().getBytes(UTF_8);
      case Value.Binary binary -> binary.value().toArray();
      default -> new byte[0];
    };
  }

  private FindingBuilder finding(CheckContext table, DecodedEntry entry) {
    return table.finding(this, entry.file()).repair(Repairs::rewriteData);
  }
}
