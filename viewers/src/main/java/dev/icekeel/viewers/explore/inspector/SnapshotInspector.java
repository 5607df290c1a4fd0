package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.diff.SnapshotChanges;
import dev.icekeel.diagnose.explore.RowCounts;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.SummaryKeys;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.FileNode;
import dev.icekeel.viewers.explore.node.SnapshotNode;
import dev.icekeel.viewers.session.SnapshotQueries;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.LazyTabs;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import javafx.scene.Node;

/** A snapshot: who committed it, what it added and removed, and its summary. */
final class SnapshotInspector extends Inspector {
  private final Snapshot snapshot;

  SnapshotInspector(InspectorContext in, SnapshotNode node) {
    super(in, NodeKind.SNAPSHOT, "Snapshot " + in.metadata().snapshots().label(node.snapshot()));
    snapshot = node.snapshot();
    header.path(Long.toString(snapshot.id()));
    snapshot.operation().ifPresent(operation -> chip(Chip.operation(operation), Term.OPERATION));
    in.metadata().refs().values().stream()
        .filter(ref -> ref.snapshotId() == snapshot.id())
        .limit(8)
        .forEach(
            ref ->
                chip(new Chip(ref.name(), ref.isBranch() ? Tone.ACCENT : Tone.NEUTRAL), Term.REF));
    header.chip(SnapshotQueries.button(in.session(), snapshot));
    header.chip(new Link("Count rows", () -> in.session().runSql(RowCounts.sql(snapshot))));
    if (!node.isSelected()) {
      getChildren()
          .add(
              new Banner(Tone.NEUTRAL, "The timeline is at another snapshot.")
                  .action("Go to this one", () -> in.session().goTo(node.address())));
    }
    fact("Committed", Term.COMMITTED, Quantities.instant(snapshot.committedAt()));
    fact(
        "Writer",
        Term.WRITER,
        snapshot.writer().map(Texts::plain).orElseGet(() -> Texts.absent(ShortText.UNKNOWN)));
    fact(
        "Parent",
        Term.PARENT,
        snapshot.parentId().isPresent()
            ? in.links().snapshot(snapshot.parentId())
            : Texts.muted("none"));
    snapshot
        .counter("total-data-files")
        .ifPresent(
            files ->
                fact(
                    "Table holds",
                    Term.SUMMARY,
                    Quantities.count(files, "data file")
                        + (snapshot.counter("total-delete-files").orElse(0) > 0
                            ? ", "
                                + Quantities.count(
                                    snapshot.counter("total-delete-files").orElseThrow(),
                                    "delete file")
                            : "")));
    show(
        new LazyTabs()
            .tab(
                "Added and removed",
                () ->
                    in.load(
                        "Finding what changed",
                        task -> SnapshotChanges.of(in.table(), snapshot, task),
                        this::changes))
            .tab("Summary", this::summary)
            .tab("Details", this::details));
  }

  private Node changes(SnapshotChanges found) {
    Links links = in.links();
    return Tables.doubted(
        found.damage(),
        Tables.orSay(
            Tables.explained(
                new DenseTable<>("Files added and removed", found.changes())
                    .node(
                        "Change",
                        84,
                        change ->
                            change.added()
                                ? new Chip("added", Tone.SUCCESS)
                                : new Chip("removed", Tone.DANGER))
                    .node("File", 260, change -> links.file(change.listedIn(), change.entry()))
                    .text("Partition", 120, change -> change.entry().file().partition().briefText())
                    .number(
                        "Rows",
                        86,
                        change -> FileNode.rowsOf(change.entry().file()),
                        change -> change.entry().file().recordCount())
                    .number(
                        "Size",
                        72,
                        change -> Quantities.size(FileNode.sizeOf(change.entry().file())),
                        change -> FileNode.sizeOf(change.entry().file()))
                    .onOpen(
                        change ->
                            in.session()
                                .goTo(NodeAddress.OfFile.of(change.listedIn(), change.entry()))),
                Term.CHANGE,
                Term.PATH,
                Term.PARTITION,
                Term.RECORD_COUNT,
                Term.FILE_SIZE),
            found.damage().isEmpty() ? "This commit added and removed no files." : ""));
  }

  private Node summary() {
    return Tables.orSay(
        Tables.explained(
            new DenseTable<>("Summary", List.copyOf(snapshot.summary().entrySet()))
                .mono("Key", 200, Map.Entry::getKey)
                .mono("Value", 150, Map.Entry::getValue)
                .text("Meaning", 250, pair -> SummaryKeys.meaning(pair.getKey())),
            Term.SUMMARY,
            Term.SUMMARY,
            Term.SUMMARY),
        "The writer left no summary.");
  }

  private Node details() {
    Links links = in.links();
    NodeAddress list = new NodeAddress.OfManifestList(snapshot.id());
    var fields =
        new FieldList(in)
            .number("snapshot-id", Term.SNAPSHOT_ID, OptionalLong.of(snapshot.id()))
            .add(
                "parent-snapshot-id",
                Term.PARENT,
                snapshot.parentId().isPresent()
                    ? links.snapshotWithId(snapshot.parentId().getAsLong())
                    : Texts.muted("none"))
            .number(
                "sequence-number",
                Term.COMMIT_SEQUENCE_NUMBER,
                OptionalLong.of(snapshot.sequenceNumber()))
            .number(
                "timestamp-ms",
                Term.COMMITTED,
                OptionalLong.of(snapshot.committedAt().toEpochMilli()))
            .add(
                "manifest-list",
                Term.MANIFEST_LIST,
                snapshot
                    .manifestList()
                    .map(path -> links.file(path, list))
                    .orElseGet(
                        () -> links.to("none; the snapshot names its manifests itself", list)))
            .add(
                "schema-id",
                Term.SCHEMA,
                snapshot.schemaId().isPresent()
                    ? links.layout(Integer.toString(snapshot.schemaId().getAsInt()))
                    : Texts.absent("not recorded"));
    snapshot
        .firstRowId()
        .ifPresent(
            _ ->
                fields
                    .number("first-row-id", Term.FIRST_ROW_ID, snapshot.firstRowId())
                    .number("added-rows", Term.ADDED_ROWS, snapshot.addedRows()));
    snapshot.keyId().ifPresent(_ -> fields.id("key-id", Term.ENCRYPTION_KEY, snapshot.keyId()));
    return fields;
  }
}
