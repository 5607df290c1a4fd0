package dev.icekeel.diagnose.explore;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows a node into a snapshot that may list it elsewhere, as when manifests were rewritten. */
public final class NodeLocator {
  private static final int MOST_MANIFESTS_SEARCHED = 64;

  private final Table table;
  private final long snapshotId;
  private final Progress progress;
  private final List<Damage> damage = new ArrayList<>();
  private final List<ManifestFile> manifests;

  private NodeLocator(TableState state, Progress progress) {
    this.table = state.table();
    this.snapshotId = state.snapshot().orElseThrow().id();
    this.progress = progress;
    this.manifests = ManifestWalk.of(state, progress, damage::add).listed();
  }

  /**
   * The address as it is in this state. For a node that is not found, it is that of the damaged
   * file that may hide it or, if there is none, that of the snapshot.
   */
  public static NodeAddress in(TableState state, NodeAddress address, Progress progress) {
    if (address.snapshot().isEmpty()) {
      return address;
    }
    if (state.snapshot().isEmpty()) {
      return new NodeAddress.Root();
    }
    return switch (address) {
      case NodeAddress.OfManifest manifest -> new NodeLocator(state, progress).manifest(manifest);
      case NodeAddress.OfFile file -> new NodeLocator(state, progress).file(file);
      case NodeAddress.OfColumn column -> {
        NodeAddress found = new NodeLocator(state, progress).file(column.file());
        yield found instanceof NodeAddress.OfFile file
            ? new NodeAddress.OfColumn(file, column.fieldId())
            : found;
      }
      default -> address.inSnapshot(state.snapshot().get().id());
    };
  }

  private NodeAddress manifest(NodeAddress.OfManifest manifest) {
    return isListed(manifest.path()) ? manifest.inSnapshot(snapshotId) : notFound();
  }

  private NodeAddress file(NodeAddress.OfFile file) {
    if (isListed(file.manifestPath())) {
      return file.inSnapshot(snapshotId);
    }
    List<ManifestFile> searched = manifests.stream().limit(MOST_MANIFESTS_SEARCHED).toList();
    Optional<ManifestEntry> found =
        ManifestWalk.over(table, searched, progress, damage::add)
            .entries()
            .filter(entry -> entry.file().path().equals(file.path()))
            .findFirst();
    return found.isPresent() ? NodeAddress.OfFile.of(snapshotId, found.get()) : notFound();
  }

  private NodeAddress notFound() {
    if (damage.isEmpty()) {
      return new NodeAddress.OfSnapshot(snapshotId);
    }
    String path = damage.getFirst().file();
    return isListed(path)
        ? new NodeAddress.OfManifest(snapshotId, path)
        : new NodeAddress.OfManifestList(snapshotId);
  }

  private boolean isListed(String path) {
    return manifests.stream().anyMatch(manifest -> manifest.path().equals(path));
  }
}
