package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.ColumnMatch;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.Footer;
import dev.icekeel.diagnose.check.inspection.RowStatistics;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Quantities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class NullInRequired extends Check
    implements CheckStage.OnEntry, CheckStage.OnFooter, CheckStage.OnRows {
  NullInRequired() {
    super(Rule.NULL_IN_REQUIRED);
  }

  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    counts(table, entry, entry.nullCounts(), "its manifest counts");
  }

  @Override
  public void footer(CheckContext table, DecodedEntry entry, Footer footer) {
    counts(table, entry, footer.nullCounts(), "its footer counts");
    if (!entry.file().isData() || footer.file().rows() == 0) {
      return;
    }
    List<Column> required = new ArrayList<>(entry.columns().neverNull());
    membersOfStoredStructs(entry, footer).forEach(required::add);
    for (Column column : required) {
      if (footer.matching().lacks(column.id())
          && entry.columns().byId(column.id()).isPresent()
          && !hasDefault(entry, column)
          && entry.file().partition().identityOf(column.id()).isEmpty()) {
        table
            .finding(this, entry.file())
            .says(
                "The column {} is required and has no default, but the file lacks it. Engines fail, or read nulls.",
                column.name())
            .repair(repairs -> repairs.makeOptional(entry.columns().schema(), column))
            .unlessCausedBy(Rule.INVALID_NAME_MAPPING, Rule.WRONG_COLUMN_TYPE)
            .error();
        return;
      }
    }
  }

  @Override
  public void rows(CheckContext table, DecodedEntry entry, RowStatistics rows) {
    Map<Integer, Long> nulls = new HashMap<>();
    rows.columns().forEach(facts -> nulls.merge(facts.column().id(), facts.nulls(), Long::max));
    counts(table, entry, nulls, "the file holds");
    rows.nestedNulls()
        .forEach((column, count) -> report(table, entry, column, count, "the file holds"));
  }

  /** The required fields of the structs that the file has. One that it lacks is null as a whole. */
  private static Stream<Column> membersOfStoredStructs(DecodedEntry entry, Footer footer) {
    return footer.matching().matches().stream()
        .filter(
            match ->
                match.column().type().isStructType()
                    && match.fit() != ColumnMatch.Fit.WRONG
                    && entry.columns().schema().findField(match.column().id()) != null)
        .flatMap(match -> match.column().type().asStructType().fields().stream())
        .filter(field -> field.isRequired() && field.initialDefaultLiteral() == null)
        .flatMap(field -> entry.columns().byId(field.fieldId()).stream());
  }

  private static boolean hasDefault(DecodedEntry entry, Column column) {
    return entry.columns().neverNull().stream()
        .anyMatch(
            other ->
                other.field().initialDefaultLiteral() != null
                    && (other.id() == column.id() || column.name().startsWith(other.name() + ".")));
  }

  private void counts(
      CheckContext table, DecodedEntry entry, Map<Integer, Long> nulls, String witness) {
    for (Column column : entry.columns().neverNull()) {
      report(table, entry, column, nulls.getOrDefault(column.id(), 0L), witness);
    }
  }

  private void report(
      CheckContext table, DecodedEntry entry, Column column, long count, String witness) {
    if (count > 0 && entry.file().isData()) {
      table
          .finding(this, entry.file())
          .affecting(count)
          .says(
              "The column {} is required, but {} {} in it. IS NULL finds none of them, and some engines fail or read 0.",
              column.name(),
              witness,
              Quantities.count(count, "null"))
          .repair(repairs -> repairs.makeOptional(entry.columns().schema(), column))
          .error();
    }
  }
}
