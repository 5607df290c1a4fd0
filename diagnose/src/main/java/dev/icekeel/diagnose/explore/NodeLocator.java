package dev.icekeel.diagnose.explore;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Optional;

/** Follows a node into a snapshot that may list it elsewhere, as when manifests were rewritten. */
public final class NodeLocator {
  private static final int MOST_MANIFESTS_SEARCHED = 64;

  private NodeLocator() {}

  /** The address as it is in this state, or that of the snapshot if the node is not there. */
  public static NodeAddress in(TableState state, NodeAddress address, Progress progress) {
    if (address.snapshot().isEmpty()) {
      return address;
    }
    if (state.snapshot().isEmpty()) {
      return new NodeAddress.Root();
    }
    long id = state.snapshot().get().id();
    NodeAddress snapshot = new NodeAddress.OfSnapshot(id);
    return switch (address) {
      case NodeAddress.OfManifest manifest ->
          manifests(state).stream().anyMatch(listed -> listed.path().equals(manifest.path()))
              ? manifest.inSnapshot(id)
              : snapshot;
      case NodeAddress.OfFile file ->
          find(state, id, file, progress).map(NodeAddress.class::cast).orElse(snapshot);
      case NodeAddress.OfColumn column ->
          find(state, id, column.file(), progress)
              .<NodeAddress>map(file -> new NodeAddress.OfColumn(file, column.fieldId()))
              .orElse(snapshot);
      default -> address.inSnapshot(id);
    };
  }

  private static Optional<NodeAddress.OfFile> find(
      TableState state, long id, NodeAddress.OfFile file, Progress progress) {
    List<ManifestFile> manifests = manifests(state);
    if (manifests.stream().anyMatch(listed -> listed.path().equals(file.manifestPath()))) {
      return Optional.of((NodeAddress.OfFile) file.inSnapshot(id));
    }
    return ManifestWalk.over(
            state.table(),
            manifests.stream().limit(MOST_MANIFESTS_SEARCHED).toList(),
            progress,
            _ -> {})
        .manifests()
        .flatMap(manifest -> manifest.reading().decoded().stream())
        .flatMap(manifest -> manifest.entries().stream())
        .filter(entry -> entry.file().path().equals(file.path()))
        .findFirst()
        .map(entry -> NodeAddress.OfFile.of(id, entry));
  }

  private static List<ManifestFile> manifests(TableState state) {
    return state.manifestList().decoded().map(ManifestList::manifests).orElse(List.of());
  }
}
