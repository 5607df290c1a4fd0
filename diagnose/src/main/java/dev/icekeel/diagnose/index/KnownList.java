package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.metadata.Snapshot;
import java.util.OptionalLong;
import org.roaringbitmap.RoaringBitmap;

/** The manifest list of one snapshot. */
public record KnownList(Snapshot snapshot, String path, RoaringBitmap snapshots)
    implements CheckedFile {
  @Override
  public String kind() {
    return "manifest list";
  }

  @Override
  public NodeAddress address(SnapshotOrder order) {
    return new NodeAddress.OfManifestList(snapshot.id());
  }

  @Override
  public OptionalLong rows() {
    return snapshot.counter("total-records");
  }
}
