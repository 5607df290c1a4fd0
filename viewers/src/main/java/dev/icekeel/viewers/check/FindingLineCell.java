package dev.icekeel.viewers.check;

import dev.icekeel.diagnose.check.Report;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.NotChecked;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TreeCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.material2.Material2AL;

/** Draws a rule with its count, or a finding with its file and first snapshot. */
final class FindingLineCell extends TreeCell<FindingLine> {
  private final CheckModel model;

  FindingLineCell(CheckModel model) {
    this.model = model;
    setPrefWidth(0);
  }

  @Override
  protected void updateItem(@Nullable FindingLine line, boolean empty) {
    super.updateItem(line, empty);
    if (empty || line == null) {
      setGraphic(null);
      setAccessibleText(null);
      return;
    }
    HBox parts =
        switch (line) {
          case FindingLine.OfGroup(Report.Group group) ->
              new HBox(
                  ReportMarks.markOf(group.severity()).icon(),
                  Texts.strong(group.rule().id()),
                  Texts.spacer(),
                  aside(group.severity().count(group.findings().size())));
          case FindingLine.OfFinding(Finding finding) ->
              new HBox(name(finding), Texts.spacer(), aside(since(finding)));
          case FindingLine.OfNotChecked(List<NotChecked> notChecked) ->
              new HBox(
                  Icons.of(Material2AL.HELP_OUTLINE),
                  Texts.strong("Could not check"),
                  Texts.spacer(),
                  aside(Quantities.count(notChecked.size(), "rule")));
        };
    parts.getStyleClass().add("check-line");
    parts
        .prefWidthProperty()
        .bind(widthProperty().subtract(line instanceof FindingLine.OfFinding ? 70 : 56));
    setGraphic(parts);
    setAccessibleText(line instanceof FindingLine.OfNotChecked ? "Could not check" : line.key());
  }

  /** The file's name or, since all findings in the metadata file would share that, the message. */
  private Label name(Finding finding) {
    Optional<String> metadataFile = model.report().get().map(Report::metadataFile);
    if (metadataFile.equals(Optional.of(finding.file()))) {
      return Texts.plain(finding.message().text());
    }
    Label name = Texts.plain(FileNames.of(finding.file()));
    name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    return name;
  }

  private String since(Finding finding) {
    Optional<Report> report = model.report().get();
    return report
        .flatMap(shown -> finding.firstSnapshot().map(shown::label))
        .map(label -> "since " + label)
        .orElse("");
  }

  private static Label aside(String text) {
    Label label = Texts.muted(text);
    label.setMinWidth(USE_PREF_SIZE);
    return label;
  }
}
