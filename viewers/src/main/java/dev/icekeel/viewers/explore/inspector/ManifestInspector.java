package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.PartitionRange;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.ManifestNode;
import dev.icekeel.viewers.file.FilePanes;
import dev.icekeel.viewers.task.Work;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.LazyTabs;
import dev.icekeel.viewers.widget.Placeholder;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;

/** A manifest: its entries, and what the manifest list says of it. */
final class ManifestInspector extends Inspector {
  private final ManifestFile listed;

  ManifestInspector(InspectorContext in, ManifestNode node) {
    super(in, NodeKind.MANIFEST);
    listed = node.listed();
    header.path(listed.path());
    chip(new Chip(ShortText.lower(listed.content())), Term.MANIFEST_CONTENT);
    if (node.isNew()) {
      chip(new Chip("new", Tone.SUCCESS), Term.MANIFEST);
    }
    node.verdict()
        .filter(verdict -> !verdict.mayMatch())
        .ifPresent(
            verdict ->
                notice(
                    Tone.NEUTRAL,
                    "A query with this filter skips the manifest: " + verdict.text() + "."));
    listed.damage().ifPresent(this::notice);
    fact("Live files", Term.LIVE_FILES, Texts.strong(ShortText.count(listed.files().live())));
    fact(
        listed.content() == ManifestFile.Content.DELETES ? "Deletes" : "Rows",
        Term.RECORD_COUNT,
        ShortText.count(listed.rows().live()));
    List<PartitionRange> ranges = PartitionRange.of(in.metadata(), listed);
    ranges.stream()
        .limit(2)
        .forEach(
            range ->
                range
                    .field()
                    .ifPresent(
                        field ->
                            fact(field.name(), Term.PARTITION_RANGE, range.text())
                                .setMaxWidth(260)));
    if (listed.length().isPresent()) {
      fact("Added in", Term.ADDED_IN, in.links().commit(listed.addedSnapshotId()));
      if (in.metadata().formatVersion() > 1) {
        fact(
            "Sequence number",
            Term.MANIFEST_SEQUENCE_NUMBER,
            Long.toString(listed.sequenceNumber()));
      }
    }
    Work<Reading<Manifest>> read = _ -> node.table().manifest(listed);
    LazyTabs tabs =
        new LazyTabs()
            .tab(
                "Entries",
                () ->
                    in.load(
                        "Reading the manifest",
                        read,
                        manifest ->
                            DamageInspector.orExplain(
                                manifest,
                                decoded ->
                                    Banner.ifIncomplete(
                                        manifest.damage().stream().toList(),
                                        Tables.files(
                                            in, "Entries", node.snapshotId(), decoded.entries())))))
            .tab("Partition ranges", () -> ranges(ranges))
            .tab("List entry", () -> listEntry(node.snapshotId()))
            .tab(
                "Header",
                () ->
                    in.load(
                        "Reading the manifest",
                        read,
                        manifest ->
                            DamageInspector.orExplain(
                                manifest,
                                decoded ->
                                    Tables.pairs(
                                        decoded.isParquet() ? "Parquet footer" : "Avro header",
                                        decoded.header(),
                                        Term.AVRO_HEADER))));
    // As in Iceberg, the name gives the format. An Avro manifest has no structure beyond its
    // header.
    if (listed.path().endsWith(".parquet")) {
      tabs.tab("Structure", () -> FilePanes.structure(in.tasks(), in.file(listed.path())));
    }
    show(tabs.tab("Bytes", () -> bytes(listed.path())));
    lookFor(listed.path(), listed.length(), true);
  }

  private static Node ranges(List<PartitionRange> ranges) {
    return Tables.orSay(
        Tables.explained(
            new DenseTable<>("Partition ranges", ranges)
                .text(
                    "Field",
                    120,
                    range -> range.field().map(PartitionField::name).orElse(ShortText.UNKNOWN))
                .mono("Lower", 110, PartitionRange::lower)
                .mono("Upper", 110, PartitionRange::upper)
                .mono(
                    "Stored as",
                    200,
                    range -> hex(range.summary().lower()) + " – " + hex(range.summary().upper()))
                .text("Null", 60, range -> yesOrNo(range.summary().containsNull()))
                .text("NaN", 60, range -> yesOrNo(range.summary().containsNaN())),
            Term.PARTITION_FIELD,
            Term.PARTITION_RANGE,
            Term.PARTITION_RANGE,
            Term.PARTITION_RANGE,
            Term.PARTITION_RANGE,
            Term.PARTITION_RANGE),
        "The manifest list records no partition ranges for it.");
  }

  private Node listEntry(long snapshotId) {
    if (listed.length().isEmpty()) {
      return Placeholder.empty(
          "No manifest list",
          "The snapshot names this manifest itself, and records nothing more about it.");
    }
    Links links = in.links();
    int specId = listed.specId().orElse(0);
    var fields =
        new FieldList(in)
            .add(
                "Listed in",
                Term.MANIFEST_LIST,
                links.to("the manifest list", new NodeAddress.OfManifestList(snapshotId)))
            .id("manifest_path", Term.MANIFEST, Optional.of(listed.path()))
            .size("manifest_length", Term.FILE_SIZE, listed.length())
            .add(
                "partition_spec_id",
                Term.PARTITION_SPEC,
                links.layout(
                    specId
                        + in.metadata()
                            .spec(specId)
                            .map(spec -> ": " + ShortText.spec(spec, in.metadata().schemas()))
                            .orElse("")))
            .add("content", Term.MANIFEST_CONTENT, ShortText.lower(listed.content()))
            .add(
                "sequence_number",
                Term.MANIFEST_SEQUENCE_NUMBER,
                Long.toString(listed.sequenceNumber()))
            .add(
                "min_sequence_number",
                Term.MIN_SEQUENCE_NUMBER,
                Long.toString(listed.minSequenceNumber()))
            .add(
                "added_snapshot_id",
                Term.ADDED_IN,
                listed.addedSnapshotId().isPresent()
                    ? links.snapshotWithId(listed.addedSnapshotId().getAsLong())
                    : Texts.absent("not recorded"))
            .add("Files", Term.ENTRY_COUNTS, counts(listed.files()))
            .add("Rows", Term.ENTRY_COUNTS, counts(listed.rows()));
    listed
        .firstRowId()
        .ifPresent(_ -> fields.number("first_row_id", Term.FIRST_ROW_ID, listed.firstRowId()));
    listed
        .keyMetadata()
        .ifPresent(
            key ->
                fields.add(
                    "key_metadata",
                    Term.ENCRYPTION_KEY,
                    Quantities.count(key.length(), "byte") + ", not shown"));
    return fields;
  }

  private static String counts(ManifestFile.Counts counts) {
    return ShortText.count(counts.added())
        + " added, "
        + ShortText.count(counts.existing())
        + " existing, "
        + ShortText.count(counts.deleted())
        + " deleted";
  }

  private static String hex(Optional<Bytes> bytes) {
    return bytes.map(Bytes::hex).orElse("none");
  }

  private static String yesOrNo(Optional<Boolean> answer) {
    return answer.map(yes -> yes ? "yes" : "no").orElse(ShortText.UNKNOWN);
  }
}
