package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.RowPreview;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.DeleteIndex;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.grid.GridRow;
import dev.icekeel.viewers.grid.GridRows;
import dev.icekeel.viewers.grid.ResultGrid;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.LoadingPane;
import dev.icekeel.viewers.widget.Placeholder;
import dev.icekeel.viewers.widget.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A preview of a file's rows. Deleted ones are struck through, beside a link to their delete. */
final class RowsTab extends VBox {
  private final InspectorContext context;
  private final QuerySession queries;
  private final LoadingPane pane;
  private final Label extent = Texts.muted("");
  private final HBox bar = new HBox(extent, Texts.spacer());

  private RowsTab(InspectorContext context) {
    this.context = context;
    queries = context.session().queries();
    pane = new LoadingPane(context.tasks());
    bar.getStyleClass().addAll("view-bar", "inspector-bar");
    setVgrow(pane, Priority.ALWAYS);
    getChildren().addAll(bar, pane);
  }

  static Node ofDataFile(InspectorContext context, long snapshotId, ManifestEntry data) {
    var tab = new RowsTab(context);
    var deletedOnly = new CheckBox("Deleted rows only");
    tab.bar.getChildren().add(deletedOnly);
    if (data.isLive()) {
      String sql = "SELECT _pos, * FROM t WHERE _file = " + Sql.text(data.file().path());
      tab.bar.getChildren().add(new Link("Query this file", () -> context.session().runSql(sql)));
    }

    context
        .reads()
        .deletes
        .then(
            index ->
                deletedOnly
                    .selectedProperty()
                    .subscribe(only -> tab.loadData(snapshotId, data, index, only)),
            failure -> tab.pane.show(Placeholder.failed("The deletes could not be read", failure)));
    return tab;
  }

  static Node ofDeleteFile(InspectorContext context, ManifestEntry delete) {
    var tab = new RowsTab(context);
    tab.pane.preview(
        "Reading the deletes",
        (limits, task) ->
            RowPreview.ofDeleteFile(tab.queries, context.state(), delete, limits, task),
        preview -> {
          tab.extent.setText(extent(preview, "row"));
          ResultGrid grid = tab.grid(preview, Map.of());
          return delete.file().content() == FileContent.EQUALITY_DELETES
              ? grid.onFilter(context.filterBy())
              : grid;
        });
    return tab;
  }

  private record Marked(RowPreview preview, Map<String, NodeAddress> deletes) {}

  private void loadData(
      long snapshotId, ManifestEntry data, DeleteIndex index, boolean deletedOnly) {
    extent.setText("");
    pane.preview(
        "Reading the rows",
        (limits, task) -> {
          Map<String, NodeAddress> deletes = new HashMap<>();
          index
              .forFile(data)
              .orRefuse()
              .forEach(
                  delete ->
                      deletes.put(delete.file().path(), NodeAddress.OfFile.of(snapshotId, delete)));
          return deletedOnly && deletes.isEmpty()
              ? new Marked(new RowPreview(List.of(), List.of(), true), deletes)
              : new Marked(
                  RowPreview.ofDataFile(queries, context.state(), data, deletedOnly, limits, task),
                  deletes);
        },
        marked -> {
          RowPreview preview = marked.preview();
          if (deletedOnly && preview.lines().isEmpty()) {
            return Placeholder.empty(
                "No deleted rows", "Every row of this file is live in this snapshot.");
          }
          long deleted =
              preview.lines().stream().filter(line -> line.deletedBy().isPresent()).count();
          extent.setText(
              deletedOnly
                  ? extent(preview, "deleted row")
                  : extent(preview, "row")
                      + (deleted > 0 ? ", " + Quantities.count(deleted) + " deleted" : ""));
          return grid(preview, marked.deletes()).onFilter(context.filterBy());
        });
  }

  private ResultGrid grid(RowPreview preview, Map<String, NodeAddress> deletes) {
    List<GridRow> rows = new ArrayList<>();
    for (RowPreview.Line line : preview.lines()) {
      GridRow row = GridRow.of(line.row());
      rows.add(line.deletedBy().map(path -> struck(row, path, deletes.get(path))).orElse(row));
    }
    return new ResultGrid(context.tasks(), "Rows of the file")
        .show(GridRows.of(preview.columns(), rows));
  }

  private GridRow struck(GridRow row, String path, @Nullable NodeAddress delete) {
    String note = "deleted by " + ShortText.shortName(path);
    return delete == null
        ? row.struck().withNote(note)
        : row.struck().withNote(note, () -> context.session().goTo(delete));
  }

  private static String extent(RowPreview preview, String noun) {
    return (preview.complete() ? "" : "The first ")
        + Quantities.count(preview.lines().size(), noun);
  }
}
