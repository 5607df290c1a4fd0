package dev.icekeel.viewers.changes;

import dev.icekeel.catalog.output.WriteGuard;
import dev.icekeel.diagnose.diff.DiffEnds;
import dev.icekeel.diagnose.diff.SnapshotDiagram;
import dev.icekeel.diagnose.diff.SnapshotDiagramSvg;
import dev.icekeel.query.Export;
import dev.icekeel.query.result.CsvRows;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.LoadingPane;
import dev.icekeel.viewers.widget.Texts;
import java.io.File;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import javafx.stage.FileChooser;

/** Two snapshots, with the manifests and files that they share. */
final class DiagramPane extends LoadingPane {
  private final TableSession session;
  private final Comparison comparison;
  private final BorderPane page = new BorderPane();

  DiagramPane(TableSession session, Comparison comparison) {
    super(session.tasks());
    this.session = session;
    this.comparison = comparison;
    load(
        "Drawing the diagram",
        task -> SnapshotDiagram.of(comparison.from(), comparison.to(), comparison.files(), task),
        this::present);
  }

  private Node present(SnapshotDiagram diagram) {
    var picture = new Pane();
    picture.setPrefSize(diagram.width(), diagram.height());
    double middle = SnapshotDiagram.BOX_HEIGHT / 2.0;
    for (SnapshotDiagram.Edge edge : diagram.edges()) {
      var line =
          new Line(
              edge.from().x() + SnapshotDiagram.BOX_WIDTH,
              edge.from().y() + middle,
              edge.to().x(),
              edge.to().y() + middle);
      line.getStyleClass().add("diagram-edge");
      picture.getChildren().add(toneOf(edge.from().side()).paint(line));
    }
    diagram.boxes().forEach(box -> picture.getChildren().add(nodeOf(box)));
    var save = new Button("Save as picture…");
    save.setOnAction(_ -> save(diagram));
    var bar =
        new HBox(
            new Chip("only in " + DiffEnds.name(comparison.from()), Tone.DANGER),
            new Chip("shared"),
            new Chip("only in " + DiffEnds.name(comparison.to()), Tone.SUCCESS),
            Texts.muted("Snapshots, their manifests, and their files"),
            Texts.spacer(),
            save);
    bar.getStyleClass().add("view-bar");
    page.setTop(bar);
    page.setCenter(new ScrollPane(picture));
    return page;
  }

  private Node nodeOf(SnapshotDiagram.Box box) {
    Node label =
        box.address()
            .filter(address -> comparison.canOpen(address.snapshot().orElseThrow()))
            .<Node>map(address -> new Link(box.text(), () -> session.goTo(address)))
            .orElseGet(() -> Texts.muted(box.text()));
    var node = new HBox(label);
    node.getStyleClass().add("diagram-box");
    node.setPrefSize(SnapshotDiagram.BOX_WIDTH, SnapshotDiagram.BOX_HEIGHT);
    node.relocate(box.x(), box.y());
    return toneOf(box.side()).paint(node);
  }

  private static Tone toneOf(SnapshotDiagram.Side side) {
    return switch (side) {
      case BEFORE -> Tone.DANGER;
      case BOTH -> Tone.NEUTRAL;
      case AFTER -> Tone.SUCCESS;
    };
  }

  private void save(SnapshotDiagram diagram) {
    var dialog = new FileChooser();
    dialog.setTitle("Save the diagram");
    dialog.setInitialFileName("changes.svg");
    dialog.getExtensionFilters().add(new FileChooser.ExtensionFilter("SVG picture", "*.svg"));
    File file = dialog.showSaveDialog(getScene().getWindow());
    if (file != null) {
      WriteGuard guard = WriteGuard.of(session.loaded().get()).with(comparison.from().table());
      session
          .tasks()
          .start(
              "Saving the diagram",
              task -> {
                new Export(file.toPath(), true, CsvRows.Formulas.ESCAPE)
                    .save(guard, task, out -> out.append(SnapshotDiagramSvg.of(diagram)));
                return file;
              },
              saved -> page.setBottom(new Banner(Tone.SUCCESS, "Saved " + saved + ".")),
              failure -> page.setBottom(new Banner(Tone.DANGER, Failures.message(failure))));
    }
  }
}
