package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Value;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.FileNode;
import dev.icekeel.viewers.file.FilePanes;
import dev.icekeel.viewers.history.FileHistoryPane;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Placeholder;
import dev.icekeel.viewers.widget.Texts;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import javafx.scene.Node;

/** What the inspectors of data files and delete files share. */
abstract class EntryInspector extends Inspector {
  static final long MOST_BYTES_READ_UNASKED = 32 << 20;

  final ManifestEntry entry;
  final ContentFile file;
  final long snapshotId;

  EntryInspector(InspectorContext in, FileNode node) {
    super(in, NodeKind.of(node.entry().file()));
    entry = node.entry();
    file = entry.file();
    snapshotId = node.snapshotId();
    header.path(file.path());
    String format = file.format();
    chip(
        new Chip(
            format.length() > 3
                ? format.charAt(0) + format.substring(1).toLowerCase(Locale.ROOT)
                : format),
        Term.FILE_FORMAT);
    file.partition().items().stream()
        .filter(item -> item.field().transform().kind() != Transform.Kind.VOID)
        .forEach(this::partitionChip);
    if (entry.status() == ManifestEntry.Status.DELETED) {
      chip(new Chip("removed", Tone.DANGER), Term.STATUS);
    }
    node.filter()
        .judge(entry)
        .ifPresent(
            verdict ->
                notice(
                    verdict.mayMatch() ? Tone.ACCENT : Tone.NEUTRAL,
                    (verdict.mayMatch()
                            ? "A query with this filter reads the file: "
                            : "A query with this filter skips the file: ")
                        + verdict.text()
                        + "."));
    entry.damage().ifPresent(this::notice);
    if (file.keyMetadata().isPresent()) {
      notice(
          Tone.WARNING,
          "This file is encrypted, and Icekeel holds no keys. Only what its manifest says can be shown.");
    }
    lookFor(file.path(), OptionalLong.of(file.sizeInBytes()), entry.isLive());
  }

  final void addOriginFacts() {
    OptionalLong commit = entry.snapshotId().stream().mapToLong(Inheritable::value).findFirst();
    fact(
        entry.status() == ManifestEntry.Status.DELETED ? "Removed in" : "Added in",
        Term.ADDED_IN,
        in.links().commit(commit));
    if (in.metadata().formatVersion() > 1) {
      fact(
          "Sequence number",
          Term.DATA_SEQUENCE_NUMBER,
          in.links().heritable(entry.dataSequenceNumber(), manifest()));
    }
  }

  /** Stands in for a tab that needs a live entry. The reason is that of a removed one. */
  final Node notLive(String reason) {
    return entry.status() == ManifestEntry.Status.UNKNOWN
        ? Placeholder.empty(
            "Unknown status",
            "Its manifest entry does not say whether the file is part of this snapshot.")
        : Placeholder.empty("Not in this snapshot", reason);
  }

  final Node history() {
    return new FileHistoryPane(in.session(), in.tasks(), file);
  }

  final Node structure() {
    return FilePanes.structure(
        in.tasks(), () -> in.table().open(file), file, in.metadata().schemas());
  }

  final Node manifestEntry() {
    Links links = in.links();
    var fields =
        new FieldList(in)
            .add(
                "Listed in",
                Term.MANIFEST,
                Links.line(
                    links.file(entry.manifest().path(), manifest()),
                    Texts.muted("as entry " + Quantities.count(entry.index() + 1L))))
            .add(
                "status",
                Term.STATUS,
                Links.line(Texts.plain(Integer.toString(entry.statusCode())), Tables.status(entry)))
            .add(
                "snapshot_id",
                Term.ADDED_IN,
                entry
                    .snapshotId()
                    .map(id -> links.inherited(links.snapshotWithId(id.value()), id, manifest()))
                    .orElseGet(() -> Texts.absent(ShortText.UNKNOWN)))
            .add(
                "sequence_number",
                Term.DATA_SEQUENCE_NUMBER,
                links.heritable(entry.dataSequenceNumber(), manifest()))
            .add(
                "file_sequence_number",
                Term.FILE_SEQUENCE_NUMBER,
                links.heritable(entry.fileSequenceNumber(), manifest()))
            .add(
                "content",
                Term.CONTENT,
                Links.line(
                    Texts.plain(Integer.toString(file.contentCode())),
                    Texts.muted(ShortText.lower(file.content()).replace('_', ' '))))
            .id("file_path", Term.PATH, Optional.of(file.path()))
            .add("file_format", Term.FILE_FORMAT, file.format())
            .add(
                "Partition spec",
                Term.PARTITION_SPEC,
                links.layout(
                    file.partition().specId()
                        + entry
                            .manifest()
                            .spec()
                            .map(spec -> ": " + ShortText.spec(spec, entry.manifest().schemas()))
                            .orElse("")));
    for (Partition.Item item : file.partition().items()) {
      String stored = item.value().map(Value::text).orElse("null");
      fields.add(
          "partition." + item.field().name(),
          Term.PARTITION,
          stored.equals(item.text())
              ? CopyMenu.on(Texts.plain(stored), stored)
              : Links.line(
                  CopyMenu.on(Texts.derived(item.text()), item.text()),
                  Texts.muted("stored as " + stored)));
    }
    fields
        .add("record_count", Term.RECORD_COUNT, Quantities.count(file.recordCount()))
        .size("file_size_in_bytes", Term.FILE_SIZE, OptionalLong.of(file.sizeInBytes()))
        .id(
            "split_offsets",
            Term.SPLIT_OFFSETS,
            file.splitOffsets()
                .map(
                    offsets ->
                        offsets.stream().map(Object::toString).collect(Collectors.joining(", "))));
    file.sortOrderId()
        .ifPresent(
            id ->
                fields.add(
                    "sort_order_id",
                    Term.SORT_ORDER,
                    links.layout(
                        id
                            + in.metadata()
                                .sortOrder((int) id)
                                .map(
                                    order -> ": " + ShortText.order(order, in.metadata().schemas()))
                                .orElse(""))));
    entry
        .firstRowId()
        .ifPresent(
            _ ->
                fields.add(
                    "first_row_id",
                    Term.FIRST_ROW_ID,
                    links.heritable(entry.firstRowId(), manifest())));
    file.equalityIds()
        .ifPresent(
            ids ->
                fields.add(
                    "equality_ids",
                    Term.EQUALITY_IDS,
                    ids + "  " + ShortText.columns(ids, in.metadata().schemas())));
    file.referencedDataFile()
        .ifPresent(
            path ->
                fields.id("referenced_data_file", Term.REFERENCED_DATA_FILE, Optional.of(path)));
    file.contentOffset()
        .ifPresent(
            _ ->
                fields
                    .number("content_offset", Term.CONTENT_RANGE, file.contentOffset())
                    .size("content_size_in_bytes", Term.CONTENT_RANGE, file.contentSizeInBytes()));
    file.keyMetadata()
        .ifPresent(
            key ->
                fields.add(
                    "key_metadata",
                    Term.ENCRYPTION_KEY,
                    Quantities.count(key.length(), "byte") + ", not shown"));
    return fields;
  }

  private NodeAddress manifest() {
    return new NodeAddress.OfManifest(snapshotId, entry.manifest().path());
  }

  private void partitionChip(Partition.Item item) {
    var chip = new Chip(item.field().name() + " = " + item.text());
    chip.setMinWidth(0);

    chip(CopyMenu.on(chip, item.text()), Term.PARTITION);
  }
}
