package dev.icekeel.app.cli;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ColumnStatistics;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ListedManifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table's summary and tree, for a terminal. Manifests are printed as they are read. */
final class ShowText {
  private final TableState state;
  private final TableMetadata metadata;
  private final boolean bounds;
  private final PrintWriter out;

  ShowText(TableState state, boolean bounds, PrintWriter out) {
    this.state = state;
    this.metadata = state.table().metadata();
    this.bounds = bounds;
    this.out = out;
  }

  void print() {
    printSummary();
    out.println();
    StoredFile file = state.table().metadataFile();
    line("", FileNames.of(file.path()), Quantities.size(file.length()));
    var branches = new Branches("", metadata.snapshots().inOrder().size());
    Map<Long, List<String>> refs =
        metadata.refs().values().stream()
            .collect(
                Collectors.groupingBy(
                    SnapshotRef::snapshotId,
                    Collectors.mapping(SnapshotRef::name, Collectors.toList())));
    for (Snapshot snapshot : metadata.snapshots().inOrder().reversed()) {
      line(
          branches.next(),
          metadata.snapshots().label(snapshot) + " " + snapshot.id(),
          snapshot.operation().orElse(""),
          Quantities.instant(snapshot.committedAt()),
          snapshot.writer().orElse(""),
          refs.containsKey(snapshot.id()) ? refs.get(snapshot.id()).toString() : "");
      if (state.snapshot().equals(Optional.of(snapshot))) {
        printManifestList(snapshot, new Branches(branches.below(), 1));
      }
    }
  }

  private void printSummary() {
    line(
        "",
        state.table().name(),
        "format v" + metadata.formatVersion(),
        Quantities.count(metadata.snapshots().inOrder().size(), "snapshot"));
    metadata.location().ifPresent(location -> fact("Location", location));
    metadata.uuid().ifPresent(uuid -> fact("UUID", uuid));
    metadata.lastUpdated().ifPresent(time -> fact("Updated", Quantities.instant(time)));
    metadata
        .defaultSpec()
        .filter(spec -> !spec.isUnpartitioned())
        .ifPresent(spec -> fact("Partitioned", ShortText.spec(spec, metadata.schemas())));
    if (metadata.isEncrypted()) {
      fact("Encrypted", "yes; Icekeel holds no keys, so only the metadata file can be read");
    }
    out.println();
    TextTable.print(
        out,
        List.of(
            TextTable.Column.number("id"),
            TextTable.Column.text("column in schema " + state.schema().schemaId()),
            TextTable.Column.text("type")),
        Column.allOf(state.schema()).stream().map(ShowText::row).iterator());
  }

  private static List<String> row(Column column) {
    String type = column.typeText() + (column.field().isRequired() ? " required" : "");
    return List.of(Integer.toString(column.id()), column.name(), type);
  }

  private void printManifestList(Snapshot snapshot, Branches parent) {
    List<Damage> damage = new ArrayList<>();
    List<ManifestFile> manifests =
        ManifestWalk.of(state.table(), snapshot, Progress.NONE, damage::add).listed();
    line(
        parent.next(),
        snapshot.manifestList().map(FileNames::of).orElse("(in the metadata file)"),
        "manifest list",
        damage.isEmpty() ? Quantities.count(manifests.size(), "manifest") : "");
    var branches = new Branches(parent.below(), manifests.size() + damage.size());
    // The damage of a manifest is printed under that manifest.
    ManifestWalk.over(state.table(), manifests, Progress.NONE, _ -> {})
        .manifests()
        .forEachOrdered(manifest -> printManifest(manifest, branches));
    damage.forEach(each -> printDamage(each, branches));
  }

  private void printManifest(ListedManifest manifest, Branches parent) {
    List<Damage> damage = manifest.damage();
    List<ManifestEntry> entries = manifest.entries();
    line(
        parent.next(),
        FileNames.of(manifest.listed().path()),
        manifest.listed().content() == ManifestFile.Content.DELETES
            ? "delete manifest"
            : "manifest",
        "sequence " + manifest.listed().sequenceNumber(),
        damage.isEmpty() ? Quantities.count(entries.size(), "file") : "");
    var branches = new Branches(parent.below(), entries.size() + damage.size());
    for (ManifestEntry entry : entries) {
      ContentFile file = entry.file();
      line(
          branches.next(),
          FileNames.of(file.path()),
          ShortText.lower(entry.status()),
          kind(file),
          Quantities.count(file.recordCount(), "row"),
          Quantities.size(file.sizeInBytes()),
          file.partition().text());
      if (bounds) {
        ColumnStatistics.of(file, state.schema(), metadata.schemas())
            .forEach(column -> printColumn(column, branches.below() + "  "));
      }
    }
    damage.forEach(each -> printDamage(each, branches));
  }

  private static String kind(ContentFile file) {
    return switch (file.content()) {
      case DATA -> "";
      case POSITION_DELETES -> file.isDeletionVector() ? "deletion vector" : "position deletes";
      case EQUALITY_DELETES -> "equality deletes";
      case UNKNOWN -> "content " + file.contentCode();
    };
  }

  private void printColumn(ColumnStatistics column, String indent) {
    line(
        indent,
        column.name() + ":",
        column.lower().map(Bound::text).orElse("unknown")
            + " .. "
            + column.upper().map(Bound::text).orElse("unknown"),
        "values " + ShortText.count(column.values()),
        "nulls " + ShortText.count(column.nulls()),
        column.nans().isPresent() ? "NaNs " + ShortText.count(column.nans()) : "",
        column.size().isPresent() ? Quantities.size(column.size().getAsLong()) : "");
  }

  private void printDamage(Damage damage, Branches branches) {
    line(branches.next(), "error: " + damage.message());
  }

  private void fact(String label, String value) {
    line("  ", String.format(Locale.ROOT, "%-11s", label), value);
  }

  private void line(String indent, String... parts) {
    out.println(
        indent
            + Arrays.stream(parts)
                .filter(part -> !part.isEmpty())
                .map(Terminal::harmless)
                .collect(Collectors.joining("  ")));
  }

  /** The lines in front of one node's children. */
  private static final class Branches {
    private final String indent;
    private int left;

    Branches(String indent, int children) {
      this.indent = indent;
      this.left = children;
    }

    String next() {
      left--;
      return indent + (left == 0 ? "└─ " : "├─ ");
    }

    /** The indent of the children of the child that was printed last. */
    String below() {
      return indent + (left == 0 ? "   " : "│  ");
    }
  }
}
