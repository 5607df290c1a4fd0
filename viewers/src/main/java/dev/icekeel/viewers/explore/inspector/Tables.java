package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.Heritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.facts.Words;
import dev.icekeel.viewers.explore.glossary.Explanations;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.FileNode;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** What the inspectors' tables have in common. */
final class Tables {
  private Tables() {}

  /** Gives each column's heading its term, in order. */
  static <R> DenseTable<R> explained(DenseTable<R> table, Term... terms) {
    for (int i = 0; i < terms.length; i++) {
      explain(table.getColumns().get(i), terms[i]);
    }
    table.getStyleClass().add("inspector-table");
    return table;
  }

  static void explain(TableColumn<?, ?> column, Term term) {
    column.setGraphic(Explanations.hint(Texts.caption(column.getText()), term));
    column.getStyleClass().add("explained-column");
  }

  static <R> DenseTable<R> orSay(DenseTable<R> table, String whenEmpty) {
    table.setPlaceholder(Texts.muted(whenEmpty));
    return table;
  }

  static DenseTable<Map.Entry<String, String>> pairs(
      String name, Map<String, String> pairs, Term term) {
    return explained(
        new DenseTable<>(name, List.copyOf(new TreeMap<>(pairs).entrySet()))
            .mono("Key", 220, Map.Entry::getKey)
            .mono("Value", 340, Map.Entry::getValue),
        term,
        term);
  }

  /** Content under a banner that says why it may be incomplete. */
  static Node doubted(List<Damage> damage, Node content) {
    if (damage.isEmpty()) {
      return content;
    }
    Damage first = damage.getFirst();
    VBox.setVgrow(content, Priority.ALWAYS);
    return new VBox(
        new Banner(
            Tone.WARNING,
            "This may be incomplete: "
                + FileNames.of(first.file())
                + " "
                + first.detail()
                + (damage.size() > 1
                    ? ", and " + (damage.size() - 1) + " more cannot be read."
                    : ".")),
        content);
  }

  /** Files of one snapshot, each a link. */
  static DenseTable<ManifestEntry> files(
      Inspection in, String name, long snapshotId, List<ManifestEntry> entries) {
    Links links = in.links();
    return explained(
        new DenseTable<>(name, entries)
            .node("File", 220, entry -> links.file(snapshotId, entry))
            .text("Partition", 110, entry -> entry.file().partition().briefText())
            .node("Status", 80, Tables::status)
            .node("Sequence", 100, Tables::sequence)
            .number(
                "Rows",
                72,
                entry -> FileNode.rowsOf(entry.file()),
                entry -> entry.file().recordCount())
            .number(
                "Size",
                68,
                entry -> Quantities.size(FileNode.sizeOf(entry.file())),
                entry -> FileNode.sizeOf(entry.file()))
            .onOpen(entry -> in.session().goTo(NodeAddress.OfFile.of(snapshotId, entry))),
        Term.PATH,
        Term.PARTITION,
        Term.STATUS,
        Term.DATA_SEQUENCE_NUMBER,
        Term.RECORD_COUNT,
        Term.FILE_SIZE);
  }

  static Chip status(ManifestEntry entry) {
    return new Chip(
        Words.lower(entry.status()),
        switch (entry.status()) {
          case ADDED -> Tone.SUCCESS;
          case EXISTING -> Tone.NEUTRAL;
          case DELETED -> Tone.DANGER;
          case UNKNOWN -> Tone.WARNING;
        });
  }

  private static Node sequence(ManifestEntry entry) {
    Label number = Links.heritable(entry.dataSequenceNumber());
    return entry.dataSequenceNumber().filter(Heritable::inherited).isPresent()
        ? Links.line(number, Texts.caption("inherited"))
        : number;
  }
}
