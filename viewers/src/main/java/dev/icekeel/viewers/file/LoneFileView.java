package dev.icekeel.viewers.file;

import dev.icekeel.table.file.lone.DescriptionCell;
import dev.icekeel.table.file.lone.FileKind;
import dev.icekeel.table.file.lone.LoneFile;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Theme;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.InspectorHeader;
import dev.icekeel.viewers.widget.LazyTabs;
import dev.icekeel.viewers.widget.LoadingPane;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;

/** Any one file without its table: a dropped manifest, say, or the metadata of a catalog's view. */
public final class LoneFileView extends LoadingPane {
  private static final int LONGEST_FACT = 64;

  public LoneFileView(Tasks tasks, Supplier<StoredFile> file) {
    super(tasks);
    Theme.attach(this, LoneFileView.class, "file.css");
    load("Reading the file", task -> LoneFile.read(file.get(), task), lone -> page(tasks, lone));
  }

  private static Node page(Tasks tasks, LoneFile lone) {
    List<FilePages.Page> pages = FilePages.of(tasks, lone, TableContext.NONE);
    LazyTabs tabs = new LazyTabs();
    pages.forEach(page -> tabs.tab(page.title(), page.content()));
    if (LoneRows.areIn(lone.kind()) && !pages.isEmpty()) {
      tabs.tab("Preview", () -> new LoneRows(tasks, lone.file()));
    }
    tabs.tab("Bytes", () -> FilePanes.bytes(tasks, lone::file));
    VBox page = new VBox();
    page.getChildren().addAll(FileProblems.banners(lone));
    page.getChildren().addAll(header(lone), tabs);
    return page;
  }

  private static Node header(LoneFile lone) {
    var header =
        new InspectorHeader(nodeKind(lone.kind()), lone.kind().title())
            .chip(Quantities.size(lone.file().length()))
            .path(lone.file().path());
    lone.contents()
        .describe()
        .facts()
        .forEach(
            (name, value) -> {
              if (!value.text().isEmpty()) {
                header.fact(name, label(value));
              }
            });
    return header;
  }

  private static Node label(DescriptionCell value) {
    String text = value.text();
    Label label =
        switch (value) {
          case DescriptionCell.Absent _ -> Texts.absent(text);
          case DescriptionCell.Code _, DescriptionCell.SnapshotId _ -> Texts.mono(text);
          default -> Texts.plain(text);
        };
    if (text.length() > LONGEST_FACT) {
      label.setMaxWidth(420);
      label.setTooltip(new Tooltip(text));
    }
    return CopyMenu.on(label, text);
  }

  private static NodeKind nodeKind(FileKind kind) {
    return switch (kind) {
      case TABLE_METADATA -> NodeKind.METADATA_FILE;
      case VIEW_METADATA -> NodeKind.VIEW;
      case SCHEMA -> NodeKind.SCHEMA;
      case MANIFEST_LIST -> NodeKind.MANIFEST_LIST;
      case MANIFEST -> NodeKind.MANIFEST;
      case PARTITION_STATISTICS, PUFFIN -> NodeKind.STATISTICS_FILE;
      case PARQUET, ORC, AVRO -> NodeKind.DATA_FILE;
      case POSITION_DELETES -> NodeKind.POSITION_DELETES;
      case EQUALITY_DELETES -> NodeKind.EQUALITY_DELETES;
      case ENCRYPTED, UNKNOWN -> NodeKind.FILE;
    };
  }
}
