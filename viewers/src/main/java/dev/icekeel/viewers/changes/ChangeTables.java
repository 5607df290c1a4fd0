package dev.icekeel.viewers.changes;

import dev.icekeel.diagnose.diff.DefinitionChanges;
import dev.icekeel.diagnose.diff.FileChanges;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Placeholder;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;

/** The lists of files, manifests and definitions that differ. */
record ChangeTables(TableSession session, Comparison comparison) {
  private record Item<T>(String change, Tone tone, TableState state, T value) {}

  Node files() {
    FileChanges files = comparison.files();
    List<Item<ManifestEntry>> items =
        Stream.concat(
                items("added", Tone.SUCCESS, comparison.to(), files.added()),
                items("removed", Tone.DANGER, comparison.from(), files.removed()))
            .toList();
    if (items.isEmpty()) {
      return Placeholder.empty(
          "No files changed", "Both sides have the same data and delete files.");
    }
    return new DenseTable<>("Changed files", items)
        .node("Change", 90, item -> new Chip(item.change(), item.tone()))
        .text("Content", 120, item -> FileChanges.kindOf(item.value().file()))
        .text("Partition", 180, item -> item.value().file().partition().text())
        .node(
            "File",
            420,
            item ->
                link(
                    item,
                    item.value().file().path(),
                    id -> NodeAddress.OfFile.of(id, item.value())))
        .number(
            "Rows",
            80,
            item -> Quantities.count(item.value().file().recordCount()),
            item -> item.value().file().recordCount())
        .number(
            "Size",
            80,
            item -> Quantities.size(item.value().file().sizeInBytes()),
            item -> item.value().file().sizeInBytes());
  }

  Node manifests() {
    FileChanges files = comparison.files();
    List<Item<ManifestFile>> items =
        Stream.of(
                items("new", Tone.SUCCESS, comparison.to(), files.newManifests()),
                items("dropped", Tone.DANGER, comparison.from(), files.droppedManifests()),
                items("reused", Tone.NEUTRAL, comparison.to(), files.reusedManifests()))
            .flatMap(Function.identity())
            .toList();
    return new DenseTable<>("Manifests", items)
        .node("Change", 90, item -> new Chip(item.change(), item.tone()))
        .text("Content", 120, item -> item.value().content().name().toLowerCase(Locale.ROOT))
        .node(
            "Manifest",
            760,
            item ->
                link(
                    item,
                    item.value().path(),
                    id -> new NodeAddress.OfManifest(id, item.value().path())));
  }

  Node definitions() {
    DefinitionChanges definitions = comparison.definitions();
    var pane =
        new BorderPane(
            definitions.changes().isEmpty()
                ? Placeholder.empty(
                    "No changes",
                    definitions.gaps().isEmpty()
                        ? "The schema, partitioning, sort order and properties are the same."
                        : "The schema is the same.")
                : new DenseTable<>("Changed definitions", definitions.changes())
                    .text("What", 240, DefinitionChanges.Change::subject)
                    .mono("Before", 360, change -> change.before().orElse("—"))
                    .mono("After", 360, change -> change.after().orElse("—")));
    if (!definitions.gaps().isEmpty()) {
      pane.setTop(new Banner(Tone.WARNING, String.join(" ", definitions.gaps())));
    }
    return pane;
  }

  /** A snapshot of another metadata file may be gone from the open one. */
  private <T> Node link(Item<T> item, String path, Function<Long, NodeAddress> address) {
    return item.state()
        .snapshot()
        .map(Snapshot::id)
        .filter(id -> comparison.to().table().metadata().snapshots().byId(id).isPresent())
        .<Node>map(id -> Link.mono(FileNames.of(path), () -> session.goTo(address.apply(id))))
        .orElseGet(() -> Texts.mono(FileNames.of(path)));
  }

  private static <T> Stream<Item<T>> items(
      String change, Tone tone, TableState state, List<T> values) {
    return values.stream().map(value -> new Item<>(change, tone, state, value));
  }
}
