package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.PartitionRange;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.ManifestListNode;
import dev.icekeel.viewers.task.Work;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.LazyTabs;
import dev.icekeel.viewers.widget.Texts;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import javafx.scene.Node;

/** A snapshot's manifest list: each manifest's counts and partition ranges. */
final class ManifestListInspector extends Inspector {
  private final long snapshotId;

  ManifestListInspector(InspectorContext in, ManifestListNode node) {
    super(in, NodeKind.MANIFEST_LIST);
    Snapshot snapshot = node.snapshot();
    snapshotId = snapshot.id();
    snapshot.manifestList().ifPresent(header::path);
    fact("Snapshot", Term.MANIFEST_LIST, in.links().commit(OptionalLong.of(snapshotId)));
    Work<Reading<ManifestList>> read = _ -> node.table().manifestList(snapshot);
    in.tasks().start("Reading the manifest list", read, this::addFacts, this::notice);
    var tabs =
        new LazyTabs()
            .tab(
                "Manifests",
                () ->
                    in.load(
                        "Reading the manifest list",
                        read,
                        list -> DamageInspector.orExplain(list, this::manifests)));
    snapshot
        .manifestList()
        .ifPresent(
            path ->
                tabs.tab(
                        "Header",
                        () ->
                            in.load(
                                "Reading the manifest list",
                                read,
                                list ->
                                    DamageInspector.orExplain(
                                        list,
                                        decoded ->
                                            Tables.pairs(
                                                "Avro header",
                                                decoded.header(),
                                                Term.AVRO_HEADER))))
                    .tab("Bytes", () -> bytes(path)));
    show(tabs);
  }

  private void addFacts(Reading<ManifestList> reading) {
    reading.damage().ifPresent(this::notice);
    if (reading instanceof Reading.Whole<ManifestList>(ManifestList list)) {
      long written =
          list.manifests().stream()
              .filter(
                  manifest ->
                      manifest.addedSnapshotId().equals(OptionalLong.of(snapshotId))
                          && manifest.length().isPresent())
              .count();
      fact(
          "Manifests",
          Term.MANIFEST,
          Texts.strong(Quantities.count(list.manifests().size())),
          Texts.muted(written > 0 ? "of which " + Quantities.count(written) + " new" : ""));
      fact(
          "Data files",
          Term.LIVE_FILES,
          Texts.derived(ShortText.count(list.liveFiles(ManifestFile.Content.DATA))));
      fact(
          "Rows",
          Term.RECORD_COUNT,
          Texts.derived(ShortText.count(list.liveRows(ManifestFile.Content.DATA))));
      fact(
          "Delete files",
          Term.LIVE_FILES,
          Texts.derived(ShortText.count(list.liveFiles(ManifestFile.Content.DELETES))));
    }
  }

  private Node manifests(ManifestList list) {
    Links links = in.links();
    return Tables.orSay(
        Tables.explained(
            new DenseTable<>("Manifests", list.manifests())
                .node("Manifest", 150, manifest -> links.file(manifest.path(), address(manifest)))
                .text("Lists", 84, manifest -> ShortText.lower(manifest.content()))
                .node("Since", 56, manifest -> links.snapshot(manifest.addedSnapshotId()))
                .text(
                    "Partitions",
                    190,
                    manifest ->
                        PartitionRange.of(in.metadata(), manifest).stream()
                            .map(PartitionRange::text)
                            .collect(Collectors.joining(" / ")))
                .number(
                    "Added",
                    58,
                    manifest -> ShortText.count(manifest.files().added()),
                    manifest -> manifest.files().added().orElse(-1))
                .number(
                    "Existing",
                    64,
                    manifest -> ShortText.count(manifest.files().existing()),
                    manifest -> manifest.files().existing().orElse(-1))
                .number(
                    "Deleted",
                    64,
                    manifest -> ShortText.count(manifest.files().deleted()),
                    manifest -> manifest.files().deleted().orElse(-1))
                .onOpen(manifest -> in.session().goTo(address(manifest))),
            Term.MANIFEST,
            Term.MANIFEST_CONTENT,
            Term.ADDED_IN,
            Term.PARTITION_RANGE,
            Term.ENTRY_COUNTS,
            Term.ENTRY_COUNTS,
            Term.ENTRY_COUNTS),
        "It lists no manifests.");
  }

  private NodeAddress address(ManifestFile manifest) {
    return new NodeAddress.OfManifest(snapshotId, manifest.path());
  }
}
