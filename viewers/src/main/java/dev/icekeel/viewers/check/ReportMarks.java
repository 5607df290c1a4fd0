package dev.icekeel.viewers.check;

import dev.icekeel.diagnose.check.Report;
import dev.icekeel.diagnose.check.finding.Severity;
import dev.icekeel.viewers.session.Mark;
import dev.icekeel.viewers.session.Marks;

/** Turns findings into the marks of the tree and the timeline. Advice marks nothing. */
final class ReportMarks {
  private ReportMarks() {}

  static Marks of(Report report) {
    var marks = new Marks.Builder();
    report.findings().stream()
        .filter(finding -> finding.severity() != Severity.ADVICE)
        .forEach(finding -> marks.node(finding.address(), markOf(finding.severity())));
    report
        .recovery()
        .ifPresent(
            recovery ->
                recovery.damaged().forEach(snapshot -> marks.snapshot(snapshot.id(), Mark.ERROR)));
    return marks.build((int) report.count(Severity.ERROR), (int) report.count(Severity.WARNING));
  }

  static Mark markOf(Severity severity) {
    return switch (severity) {
      case ERROR -> Mark.ERROR;
      case WARNING -> Mark.WARNING;
      case ADVICE -> Mark.ADVICE;
    };
  }
}
