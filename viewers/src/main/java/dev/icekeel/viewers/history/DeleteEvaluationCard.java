package dev.icekeel.viewers.history;

import dev.icekeel.diagnose.history.DeleteEvaluation;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Texts;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.*;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.*;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.material2.*;
import org.kordamp.ikonli.material2.Material2AL;

/** A delete file, and each test of whether it removes a copy. */
final class DeleteEvaluationCard extends VBox {
  DeleteEvaluationCard(TableSession session, DeleteEvaluation evaluation) {
    getStyleClass().addAll("note-card", "delete-evaluation");
    Link file =
        new Link(NodeKind.of(evaluation.file()).title(), () -> session.goTo(evaluation.address()));
    file.setGraphic(NodeKind.of(evaluation.file()).icon());
    file.setTooltip(new Tooltip(evaluation.file().path()));
    HBox title =
        new HBox(
            6,
            CopyMenu.on(file, menu -> menu.copy("Copy path", evaluation.file().path())),
            Texts.muted("from"),
            HistoryWidgets.commit(session, evaluation.commit()),
            new Chip(evaluation.outcome().phrase(), tone(evaluation.outcome())));
    title.getStyleClass().add("title");
    GridPane tests = new GridPane(8, 4);
    for (DeleteEvaluation.Test test : evaluation.tests()) {
      Label name = test.failed() ? Texts.strong(test.name()) : Texts.plain(test.name());
      name.setGraphic(mark(test));
      name.setAccessibleText(
          test.name()
              + test.passed().map(passed -> passed ? " passed" : " failed").orElse(" undecided"));
      name.setMinWidth(USE_PREF_SIZE);
      GridPane.setValignment(name, VPos.TOP);
      tests.addRow(
          tests.getRowCount(), name, CopyMenu.on(Texts.paragraph(test.detail()), test.detail()));
    }
    getChildren().addAll(title, tests);
  }

  private static Node mark(DeleteEvaluation.Test test) {
    return test.passed()
        .map(
            passed ->
                passed
                    ? Icons.of(Material2AL.CHECK, Tone.SUCCESS)
                    : Icons.of(Material2AL.CLOSE, Tone.DANGER))
        .orElseGet(() -> Icons.of(Material2AL.HELP_OUTLINE, Tone.WARNING));
  }

  private static Tone tone(DeleteEvaluation.Outcome outcome) {
    return switch (outcome) {
      case REMOVES -> Tone.DANGER;
      case MISSES, UNKNOWN -> Tone.WARNING;
      case TOO_OLD, OTHER_ROWS -> Tone.NEUTRAL;
    };
  }
}
