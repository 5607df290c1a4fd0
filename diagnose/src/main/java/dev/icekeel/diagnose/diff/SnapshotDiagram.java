package dev.icekeel.diagnose.diff;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A diagram of two snapshots, their manifests and their files, in three columns of boxes. */
public record SnapshotDiagram(List<Box> boxes, List<Edge> edges) {
  public static final int BOX_WIDTH = 220;
  public static final int BOX_HEIGHT = 24;
  private static final int MANIFESTS_OF_A_KIND = 6;
  private static final int FILES_OF_A_KIND = 8;

  /** Which of the two snapshots reach something. */
  public enum Side {
    BEFORE,
    BOTH,
    AFTER
  }

  public record Box(String text, Side side, int x, int y, Optional<NodeAddress> address) {}

  public record Edge(Box from, Box to) {}

  public static SnapshotDiagram of(
      TableState from, TableState to, FileChanges changes, Progress progress) {
    var drawing = new Drawing(changes);
    Box before = drawing.snapshot(from, Side.BEFORE);
    Box after = drawing.snapshot(to, Side.AFTER);
    drawing.manifests(from, changes.droppedManifests(), Side.BEFORE, List.of(before), progress);
    drawing.manifests(to, changes.reusedManifests(), Side.BOTH, List.of(before, after), progress);
    drawing.manifests(to, changes.newManifests(), Side.AFTER, List.of(after), progress);
    return new SnapshotDiagram(List.copyOf(drawing.boxes), List.copyOf(drawing.edges));
  }

  public int width() {
    return 3 * BOX_WIDTH + 180;
  }

  public int height() {
    return boxes.stream().mapToInt(Box::y).max().orElse(0) + BOX_HEIGHT + 10;
  }

  private static final class Drawing {
    private final List<Box> boxes = new ArrayList<>();
    private final Set<Edge> edges = new LinkedHashSet<>();
    private final int[] rows = new int[3];
    private final Map<FileIdentity, Side> sides = new HashMap<>();
    private final Map<FileIdentity, Box> files = new HashMap<>();
    private final Map<Side, Box> rest = new EnumMap<>(Side.class);

    Drawing(FileChanges changes) {
      changes.removed().forEach(entry -> sides.put(FileIdentity.of(entry), Side.BEFORE));
      changes.added().forEach(entry -> sides.put(FileIdentity.of(entry), Side.AFTER));
    }

    Box snapshot(TableState state, Side side) {
      rows[0]++;
      return box(
          0,
          DiffEnds.name(state)
              + state.snapshot().flatMap(Snapshot::operation).map(name -> " " + name).orElse(""),
          side,
          state.snapshot().map(snapshot -> new NodeAddress.OfSnapshot(snapshot.id())));
    }

    void manifests(
        TableState state,
        List<ManifestFile> manifests,
        Side side,
        List<Box> owners,
        Progress progress) {
      for (ManifestFile manifest : manifests.stream().limit(MANIFESTS_OF_A_KIND).toList()) {
        long id = state.snapshot().orElseThrow().id();
        Box box =
            box(
                1,
                brief(manifest.path()),
                side,
                Optional.of(new NodeAddress.OfManifest(id, manifest.path())));
        owners.forEach(owner -> edges.add(new Edge(owner, box)));
        FileChanges.live(state.table(), List.of(manifest), progress)
            .forEach(entry -> edges.add(new Edge(box, file(id, entry))));
      }
      if (manifests.size() > MANIFESTS_OF_A_KIND) {
        Box more =
            box(
                1,
                Quantities.count(manifests.size() - MANIFESTS_OF_A_KIND, "more manifest"),
                side,
                Optional.empty());
        owners.forEach(owner -> edges.add(new Edge(owner, more)));
      }
    }

    private Box file(long snapshotId, ManifestEntry entry) {
      FileIdentity identity = FileIdentity.of(entry);
      Side side = sides.getOrDefault(identity, Side.BOTH);
      if (!files.containsKey(identity)
          && files.values().stream().filter(box -> box.side() == side).count() >= FILES_OF_A_KIND) {
        return rest.computeIfAbsent(side, _ -> box(2, "more files", side, Optional.empty()));
      }
      String kind = entry.file().content() == FileContent.DATA ? "" : "deletes ";
      return files.computeIfAbsent(
          identity,
          _ ->
              box(
                  2,
                  kind + brief(identity.path()),
                  side,
                  Optional.of(NodeAddress.OfFile.of(snapshotId, entry))));
    }

    private Box box(int column, String text, Side side, Optional<NodeAddress> address) {
      var box =
          new Box(
              text,
              side,
              10 + column * (BOX_WIDTH + 80),
              10 + rows[column]++ * (BOX_HEIGHT + 6),
              address);
      boxes.add(box);
      return box;
    }

    private static String brief(String path) {
      String name = FileNames.of(path);
      return name.length() <= 22
          ? name
          : name.substring(0, 10) + "…" + name.substring(name.length() - 11);
    }
  }
}
