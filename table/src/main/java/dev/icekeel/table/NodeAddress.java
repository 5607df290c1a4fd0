package dev.icekeel.table;

import dev.icekeel.table.manifest.ManifestEntry;
import java.util.Optional;
import java.util.OptionalLong;

/** The one way to name a thing in a table: for the tree, links, history, findings and search. */
public sealed interface NodeAddress {
  /** The open metadata file. */
  record Root() implements NodeAddress {}

  /** The table's schemas, partition specs and sort orders. */
  record Layouts() implements NodeAddress {}

  record OfSnapshot(long snapshotId) implements NodeAddress {}

  record OfManifestList(long snapshotId) implements NodeAddress {}

  record OfManifest(long snapshotId, String path) implements NodeAddress {}

  /**
   * A data or delete file. Its place in the manifest tells apart the deletion vectors of one Puffin
   * file, and a file that is listed twice.
   */
  record OfFile(long snapshotId, String manifestPath, int entryIndex, String path)
      implements NodeAddress {
    public static OfFile of(long snapshotId, ManifestEntry entry) {
      return new OfFile(snapshotId, entry.manifest().path(), entry.index(), entry.file().path());
    }
  }

  record OfColumn(OfFile file, int fieldId) implements NodeAddress {}

  /** A file of table or partition statistics. */
  record OfStatistics(String path) implements NodeAddress {}

  /** An earlier metadata file. */
  record OfMetadataFile(String path) implements NodeAddress {}

  default Optional<NodeAddress> parent() {
    return Optional.ofNullable(
        switch (this) {
          case Root _ -> null;
          case Layouts _, OfSnapshot _, OfStatistics _, OfMetadataFile _ -> new Root();
          case OfManifestList list -> new OfSnapshot(list.snapshotId());
          case OfManifest manifest -> new OfManifestList(manifest.snapshotId());
          case OfFile file -> new OfManifest(file.snapshotId(), file.manifestPath());
          case OfColumn column -> column.file();
        });
  }

  /** The snapshot that the node lies in, if any. */
  default OptionalLong snapshot() {
    return this instanceof OfSnapshot(long id)
        ? OptionalLong.of(id)
        : parent().map(NodeAddress::snapshot).orElse(OptionalLong.empty());
  }

  /** The same node in another snapshot, where it may not exist. */
  default NodeAddress inSnapshot(long id) {
    return switch (this) {
      case Root _, Layouts _, OfStatistics _, OfMetadataFile _ -> this;
      case OfSnapshot _ -> new OfSnapshot(id);
      case OfManifestList _ -> new OfManifestList(id);
      case OfManifest manifest -> new OfManifest(id, manifest.path());
      case OfFile file -> new OfFile(id, file.manifestPath(), file.entryIndex(), file.path());
      case OfColumn column -> new OfColumn((OfFile) column.file().inSnapshot(id), column.fieldId());
    };
  }
}
