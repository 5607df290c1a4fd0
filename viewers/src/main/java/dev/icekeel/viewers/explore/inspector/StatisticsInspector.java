package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.diagnose.layout.DistinctValues;
import dev.icekeel.table.metadata.StatisticsFile;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.StatisticsNode;
import dev.icekeel.viewers.file.FilePanes;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.LazyTabs;
import java.util.OptionalLong;
import javafx.scene.Node;

/** A Puffin file of table statistics, or a file of partition statistics. */
final class StatisticsInspector extends Inspector {
  StatisticsInspector(InspectorContext context, StatisticsNode node) {
    super(
        context,
        NodeKind.STATISTICS_FILE,
        node.ofPartitions() ? "Partition statistics" : "Table statistics");
    StatisticsFile file = node.file();
    header.path(file.path());
    fact(
        "Describes",
        Term.STATISTICS_SNAPSHOT,
        context.links().commit(OptionalLong.of(file.snapshotId())));
    fact("Size", Term.FILE_SIZE, ShortText.size(file.sizeInBytes()));
    var tabs = new LazyTabs();
    if (node.ofPartitions()) {
      tabs.tab(
          "Partitions",
          () ->
              FilePanes.statistics(context.tasks(), context.file(file.path()), context.metadata()));
    } else {
      fact("Footer", Term.FOOTER_SIZE, ShortText.size(file.footerSizeInBytes()));
      tabs.tab("Estimates", () -> blobs(file))
          .tab(
              "Puffin file",
              () ->
                  FilePanes.statistics(
                      context.tasks(), context.file(file.path()), context.metadata()));
    }
    show(tabs.tab("Bytes", () -> bytes(file.path())));
    checkFile(file.path(), file.sizeInBytes(), true);
  }

  private Node blobs(StatisticsFile file) {
    DenseTable<StatisticsFile.Blob> table =
        new DenseTable<>("Blobs", file.blobs())
            .text("Column", 180, blob -> context.schemas().namesOf(blob.fieldIds()))
            .count("Distinct values", 120, DistinctValues::estimateIn)
            .mono("Blob type", 260, StatisticsFile.Blob::type);
    return Tables.whenEmpty(
        Tables.explained(table, Term.COLUMN, Term.DISTINCT_VALUES, Term.BLOB),
        "The metadata file lists no blobs.");
  }
}
