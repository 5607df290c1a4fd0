package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.Partition;
import java.util.List;
import java.util.OptionalLong;
import org.roaringbitmap.RoaringBitmap;

/** A file that can be at fault. */
public interface CheckedFile {
  /** As in "data file" or "manifest". */
  String kind();

  String path();

  /** The snapshots that cannot be read without it. */
  RoaringBitmap snapshots();

  /** Its node, in the selected snapshot if that has it. */
  NodeAddress address(SnapshotOrder order);

  default OptionalLong rows() {
    return OptionalLong.empty();
  }

  default List<Partition> partitions() {
    return List.of();
  }
}
