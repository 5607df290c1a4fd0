package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.RowPreview;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.query.QuerySession;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.ScanTask;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.FileNode;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.LazyTabs;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.layout.HBox;

/** A data file: its columns' statistics, its rows and the deletes that apply to it. */
final class DataFileInspector extends EntryInspector {
  private static final String DELETES = "Deletes";

  private final LazyTabs tabs = new LazyTabs();
  private final HBox liveRows = Links.line();
  private final HBox deletes = Links.line(Texts.muted("…"));

  DataFileInspector(InspectorContext in, FileNode node) {
    super(in, node);
    if (entry.isLive()) {
      fact("Live rows", Term.LIVE_ROWS, liveRows);
      fact("Deletes that apply", Term.DELETES_THAT_APPLY, deletes);
      showLiveRows(Texts.muted("…"));
    } else {
      fact("Rows", Term.RECORD_COUNT, Quantities.count(file.recordCount()));
    }
    addOriginFacts();
    tabs.tab(ColumnsTab.TITLE, () -> new ColumnsTab(in, entry))
        .tab("Rows", () -> RowsTab.ofDataFile(in, snapshotId, entry))
        .tab(DELETES, this::deletesTab)
        .tab("History", this::history)
        .tab("Structure", this::structure)
        .tab("Manifest entry", this::manifestEntry)
        .tab("Bytes", () -> bytes(file.path()));
    show(tabs);
    if (entry.isLive()) {
      in.reads()
          .deletes
          .then(
              index ->
                  in.tasks()
                      .start(
                          "Finding deletes",
                          _ -> index.forFile(entry),
                          this::showDeletes,
                          _ -> showUnknown()),
              _ -> showUnknown());
    }
  }

  private void showDeletes(Reading<List<ManifestEntry>> reading) {
    if (!(reading instanceof Reading.Whole<List<ManifestEntry>>(List<ManifestEntry> applying))) {
      showUnknown();
      reading.damage().ifPresent(this::notice);
    } else if (applying.isEmpty()) {
      deletes.getChildren().setAll(Texts.muted("none"));
      liveRows.getChildren().setAll(Texts.strong(Quantities.count(file.recordCount())));
    } else {
      deletes
          .getChildren()
          .setAll(
              applying.size() == 1
                  ? in.links()
                      .to(
                          "1 " + kindOf(applying.getFirst()),
                          NodeAddress.OfFile.of(snapshotId, applying.getFirst()))
                  : new Link(
                      Quantities.count(applying.size(), "delete file"),
                      () -> tabs.select(DELETES)));
      var scan = new ScanTask(entry, applying);
      if (file.sizeInBytes()
              + applying.stream().mapToLong(delete -> FileNode.sizeOf(delete.file())).sum()
          <= MOST_BYTES_READ_UNASKED) {
        countLive(scan);
      } else {
        showLiveRows(new Link("Count", () -> countLive(scan)));
      }
    }
  }

  private void countLive(ScanTask scan) {
    QuerySession queries = in.session().queries();
    showLiveRows(Texts.muted("…"));
    in.tasks()
        .start(
            "Counting live rows",
            task -> RowPreview.countLive(queries, in.state(), scan, task),
            live -> showLiveRows(Texts.strong(Quantities.count(live))),
            failure -> {
              showLiveRows(Texts.absent(ShortText.UNKNOWN));
              notice(failure);
            });
  }

  private void showUnknown() {
    deletes.getChildren().setAll(Texts.absent(ShortText.UNKNOWN));
    showLiveRows(Texts.absent(ShortText.UNKNOWN));
  }

  private void showLiveRows(Node live) {
    liveRows.getChildren().setAll(live, Texts.muted("of " + Quantities.count(file.recordCount())));
  }

  private Node deletesTab() {
    if (!entry.isLive()) {
      return notLive("The file has been removed, so no delete applies to it.");
    }
    return in.withDeletes(
        (index, pane) ->
            pane.load("Finding deletes", _ -> index.forFile(entry), this::deletesTable));
  }

  private Node deletesTable(Reading<List<ManifestEntry>> applying) {
    List<Damage> damage = applying.damage().stream().toList();
    DenseTable<ManifestEntry> table =
        Tables.files(in, "Deletes that apply", snapshotId, applying.decoded().orElse(List.of()));
    return Banner.ifIncomplete(
        damage,
        Tables.orSay(table, damage.isEmpty() ? "No delete file applies to this file." : ""));
  }

  private static String kindOf(ManifestEntry delete) {
    return NodeKind.of(delete.file()).title().toLowerCase(Locale.ROOT).replace(" delete", "");
  }
}
