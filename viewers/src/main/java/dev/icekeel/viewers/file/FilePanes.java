package dev.icekeel.viewers.file;

import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.lone.FileLayout;
import dev.icekeel.table.file.lone.LoneFile;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.theme.Theme;
import dev.icekeel.viewers.widget.LoadingPane;
import dev.icekeel.viewers.widget.Placeholder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/**
 * The panes that show the inside of a file, each fit to be a tab of an inspector. Each opens and
 * reads its file in the background, and shows what decodes of a damaged one.
 */
public final class FilePanes {
  private FilePanes() {}

  /** A hex view of any file, with its parts. */
  public static Node bytes(Tasks tasks, Supplier<StoredFile> file) {
    record LaidOut(StoredFile file, List<FilePart> layout) {}
    return pane(tasks)
        .load(
            "Reading the file's layout",
            task -> {
              StoredFile opened = file.get();
              return new LaidOut(opened, FileLayout.of(opened, task));
            },
            found ->
                found.file.length() == 0
                    ? Placeholder.empty("No bytes", "This file is empty.")
                    : new BytesPane(tasks, found.file, found.layout));
  }

  /** The structure of a file of any kind. */
  public static Node structure(Tasks tasks, Supplier<StoredFile> file) {
    return structure(tasks, file, TableContext.NONE);
  }

  /** The structure of a data or delete file, with its manifest's statistics beside its own. */
  public static Node structure(
      Tasks tasks, Supplier<StoredFile> file, ContentFile recorded, Schemas schemas) {
    return structure(tasks, file, new TableContext(schemas, List.of(), Optional.of(recorded)));
  }

  /** A Puffin or partition statistics file, in the table's column names and partition values. */
  public static Node statistics(Tasks tasks, Supplier<StoredFile> file, TableMetadata table) {
    return structure(
        tasks, file, new TableContext(table.schemas(), table.specs(), Optional.empty()));
  }

  /** The positions of the deletion vector that a manifest points at. */
  public static Node deletionVector(Tasks tasks, Supplier<Reading<DeletionVector>> vector) {
    return pane(tasks)
        .load(
            "Reading the deletion vector", _ -> vector.get().orRefuse().runs(), PositionsPane::new);
  }

  private static Node structure(Tasks tasks, Supplier<StoredFile> file, TableContext context) {
    return pane(tasks)
        .load(
            "Reading the file",
            task -> LoneFile.readInTable(file.get(), context.specs(), task),
            lone -> new StructurePane(lone, FilePages.of(tasks, lone, context)));
  }

  private static LoadingPane pane(Tasks tasks) {
    var pane = new LoadingPane(tasks);
    Theme.attach(pane, FilePanes.class, "file.css");
    return pane;
  }
}
