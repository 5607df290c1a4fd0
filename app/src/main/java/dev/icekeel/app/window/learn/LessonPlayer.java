package dev.icekeel.app.window.learn;

import dev.icekeel.app.window.workspace.TablePage;
import dev.icekeel.app.window.workspace.Workspace;
import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.repair.Repairer;
import dev.icekeel.repair.plan.RepairPlan;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.TaskSlot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.*;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Knows which step of which lesson is on, and moves the window to it. */
public final class LessonPlayer {
  private static final String SAMPLE = "@sample";

  /** A step of a lesson, counted from 0. */
  public record Place(Lesson lesson, int index) {
    Step step() {
      return lesson.steps().get(index);
    }

    boolean isLast() {
      return index == lesson.steps().size() - 1;
    }
  }

  private final Workspace workspace;
  private final Consumer<String> warn;
  private final TaskSlot finding;
  private final ReadOnlyObjectWrapper<Optional<Place>> place =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  public LessonPlayer(Workspace workspace, Consumer<String> warn) {
    this.workspace = workspace;
    this.warn = warn;
    finding = workspace.tasks().slot();
  }

  /** Empty while no lesson is on. */
  ReadOnlyObjectProperty<Optional<Place>> place() {
    return place.getReadOnlyProperty();
  }

  public void start(Lesson lesson) {
    go(new Place(lesson, 0));
  }

  void stop() {
    finding.drop();
    place.set(Optional.empty());
  }

  void go(Place target) {
    finding.drop();
    place.set(Optional.of(target));
    String table = target.step().table();
    Consumer<TablePage> show =
        page -> {
          if (place.get().equals(Optional.of(target))) {
            page.travelTo(target.step().at());
            show(target.step().target(), page);
          }
        };
    workspace.catalogs().stream()
        .filter(source -> source.spec().source().equals(SAMPLE))
        .findFirst()
        .ifPresentOrElse(
            lake ->
                workspace.open(
                    lake, new CatalogEntry(TableName.parse(table), CatalogEntry.Kind.TABLE), show),
            () -> workspace.open(SourceSpec.of(SAMPLE).withTable(table), show));
  }

  /** The sample never changes, so its repair is written once, beside the settings. */
  private Path repairOf(LoadedTable table, Progress progress) {
    String version =
        table.table().metadata().uuid().orElse("")
            + "-"
            + table.table().metadata().currentSnapshotId().orElse(0);
    Path folder = workspace.settings().folder().resolve("lessons").resolve(version);
    if (!Files.isDirectory(folder)) {
      RepairPlan plan = Repairer.plan(table, SnapshotRef.MAIN, Depth.FILES, progress);
      Repairer.write(plan, plan.choose(Optional.empty()), folder, progress);
    }
    return folder;
  }

  private void show(LessonTarget target, TablePage page) {
    TableSession session = page.session();
    switch (target) {
      case LessonTarget.OfRepaired repaired -> {
        LoadedTable table = session.loaded().get();
        workspace.tryRepair(
            table, task -> repairOf(table, task), trial -> show(repaired.target(), trial));
      }

      case LessonTarget.OfQuery query -> session.runSql(query.sql());
      case LessonTarget.OfRowHistory history -> session.traceRows(history.condition());
      case LessonTarget.OfView view -> {
        session.showView(view.title());
        session.showTab(view.tab());
      }
      case LessonTarget.OfNode node -> {
        TableState state = session.state().get();
        finding.start(
            "Finding the lesson's place",
            _ -> node.find().apply(state),
            address -> {
              if (workspace.currentTable().equals(Optional.of(page))) {
                session.goTo(address);
                session.filterFiles(node.filter());
                session.showTab(node.tab());
              }
            },
            failure -> warn.accept(Failures.message(failure)));
      }
    }
  }
}
