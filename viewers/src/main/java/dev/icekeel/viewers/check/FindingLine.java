package dev.icekeel.viewers.check;

import dev.icekeel.diagnose.check.Report;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.NotChecked;
import java.util.List;

/** A line of the list of findings. */
sealed interface FindingLine {
  record OfGroup(Report.Group group) implements FindingLine {}

  record OfFinding(Finding finding) implements FindingLine {}

  record OfNotChecked(List<NotChecked> notChecked) implements FindingLine {}

  /** What stays the same for a line from one report to the next. */
  default String key() {
    return switch (this) {
      case OfGroup(Report.Group group) -> group.severity() + " " + group.rule().id();
      case OfFinding(Finding finding) ->
          finding.rule().id() + " " + finding.file() + " " + finding.message().text();
      case OfNotChecked _ -> "";
    };
  }
}
