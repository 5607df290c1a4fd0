package dev.icekeel.viewers.check;

import dev.icekeel.catalog.output.WriteGuard;
import dev.icekeel.diagnose.check.Report;
import dev.icekeel.diagnose.check.export.ReportCsv;
import dev.icekeel.diagnose.check.export.ReportHtml;
import dev.icekeel.query.Export;
import dev.icekeel.query.result.CsvRows;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Saves the report that is shown. */
final class ExportMenu extends MenuButton {
  /** Asks where to save, and whether a file there may be replaced. */
  interface Chooser {
    Optional<Path> ask(Window owner, String name);
  }

  private final TableSession session;
  private final CheckModel model;
  private final Chooser chooser;
  private final Consumer<Banner> notices;
  private final CheckMenuItem noData = new CheckMenuItem("Leave out bounds and partition values");

  ExportMenu(TableSession session, CheckModel model, Chooser chooser, Consumer<Banner> notices) {
    super("Export");
    this.session = session;
    this.model = model;
    this.chooser = chooser;
    this.notices = notices;
    setMinWidth(USE_PREF_SIZE);
    MenuItem files =
        item("All files as CSV…", "files.csv", report -> out -> ReportCsv.ofFiles(out).add(report));
    getItems()
        .addAll(
            item(
                "Report as HTML…",
                "check.html",
                report -> out -> ReportHtml.write(List.of(report), out)),
            item(
                "Findings as CSV…",
                "findings.csv",
                report -> out -> ReportCsv.ofFindings(out, CsvRows.Formulas.ESCAPE).add(report)),
            files,
            new SeparatorMenuItem(),
            noData);
    model
        .report()
        .subscribe(
            report -> {
              setDisable(report.isEmpty());
              files.setDisable(report.flatMap(Report::storage).isEmpty());
            });
  }

  static Optional<Path> askSystem(Window owner, String name) {
    var dialog = new FileChooser();
    dialog.setTitle("Export the check");
    dialog.setInitialFileName(name);
    return Optional.ofNullable(dialog.showSaveDialog(owner)).map(File::toPath);
  }

  private MenuItem item(String title, String ending, Function<Report, Export.Document> document) {
    var item = new MenuItem(title);
    item.setOnAction(_ -> model.report().get().ifPresent(report -> ask(report, ending, document)));
    return item;
  }

  private void ask(Report report, String ending, Function<Report, Export.Document> document) {
    String name = report.table().replaceAll("[^\\p{L}\\p{N}._-]", "_") + "-" + ending;
    chooser.ask(getScene().getWindow(), name).ifPresent(file -> save(report, file, document));
  }

  private void save(Report report, Path file, Function<Report, Export.Document> document) {
    boolean leavesOutData = noData.isSelected();
    WriteGuard guard = WriteGuard.of(session.loaded().get());
    session
        .tasks()
        .start(
            "Exporting",
            task -> {
              new Export(file, true, CsvRows.Formulas.ESCAPE)
                  .save(guard, task, document.apply(leavesOutData ? report.withoutData() : report));
              return file;
            },
            saved -> notices.accept(new Banner(Tone.SUCCESS, "Saved " + saved + ".")),
            failure -> notices.accept(new Banner(Tone.DANGER, Failures.message(failure))));
  }
}
