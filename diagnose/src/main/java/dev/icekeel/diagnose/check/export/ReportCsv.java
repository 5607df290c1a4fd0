package dev.icekeel.diagnose.check.export;

import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.diagnose.check.Report;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.NotChecked;
import dev.icekeel.diagnose.check.storage.StorageUse;
import dev.icekeel.diagnose.check.storage.StoredObject;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ColumnType;
import dev.icekeel.query.result.CsvRows;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The lists of a report as CSV. */
public final class ReportCsv {
  private final CsvRows rows;
  private final Function<Report, Stream<List<String>>> lines;

  private ReportCsv(
      Appendable out,
      CsvRows.Formulas formulas,
      List<String> headings,
      Function<Report, Stream<List<String>>> lines)
      throws IOException {
    var text = new ColumnType.Scalar("VARCHAR", Cell.Kind.TEXT);
    List<ResultColumn> columns =
        headings.stream().map(name -> new ResultColumn(name, text)).toList();
    this.rows = new CsvRows(out, columns, formulas);
    this.lines = lines;
  }

  /** A line for each finding, and so for each file that is to be restored or removed. */
  public static ReportCsv ofFindings(Appendable out, CsvRows.Formulas formulas) throws IOException {
    return new ReportCsv(
        out,
        formulas,
        List.of(
            "table",
            "severity",
            "rule",
            "file",
            "first_snapshot",
            "writer",
            "rows",
            "partitions",
            "message"),
        report ->
            Stream.concat(
                report.findings().stream().map(finding -> line(report, finding)),
                report.notChecked().stream().map(skipped -> line(report, skipped))));
  }

  private static List<String> line(Report report, Finding finding) {
    return List.of(
        report.table(),
        finding.severity().toString(),
        finding.rule().id(),
        finding.file(),
        finding.firstSnapshot().map(first -> Long.toString(first.id())).orElse(""),
        finding.writer().orElse(""),
        finding.rows().isPresent() ? Long.toString(finding.rows().getAsLong()) : "",
        finding.partitionsText(Integer.MAX_VALUE),
        finding.message().text());
  }

  private static List<String> line(Report report, NotChecked skipped) {
    return List.of(
        report.table(), "not checked", skipped.rule().id(), "", "", "", "", "", skipped.why());
  }

  /** A line for each file of the table, with the reason for which it is kept. */
  public static ReportCsv ofFiles(Appendable out) throws IOException {
    return new ReportCsv(
        out,
        CsvRows.Formulas.ESCAPE,
        List.of("table", "share", "kind", "file", "bytes", "modified"),
        report ->
            report.storage().stream().flatMap(StorageUse::objects).map(file -> line(report, file)));
  }

  private static List<String> line(Report report, StoredObject file) {
    return List.of(
        report.table(),
        file.category().toString(),
        file.kind(),
        file.path(),
        Long.toString(file.bytes()),
        file.modified().map(Instant::toString).orElse(""));
  }

  public void add(Report report) {
    lines.apply(report).forEachOrdered(this::write);
  }

  private void write(List<String> line) {
    List<Cell> cells = new ArrayList<>();
    for (String text : line) {
      cells.add(
          text.isEmpty() ? new Cell.Null() : new Cell.Scalar(Cell.Kind.TEXT, Secrets.mask(text)));
    }
    try {
      rows.write(new Row(cells));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
