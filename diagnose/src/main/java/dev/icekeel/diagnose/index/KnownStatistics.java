package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.metadata.StatisticsFile;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** A file of table or partition statistics, which no snapshot needs. */
public record KnownStatistics(StatisticsFile recorded, boolean isPuffin) implements CheckedFile {
  public static List<KnownStatistics> of(TableMetadata metadata) {
    return Stream.concat(
            metadata.statistics().stream().map(file -> new KnownStatistics(file, true)),
            metadata.partitionStatistics().stream().map(file -> new KnownStatistics(file, false)))
        .toList();
  }

  @Override
  public String kind() {
    return isPuffin ? "statistics file" : "partition statistics file";
  }

  @Override
  public String path() {
    return recorded.path();
  }

  @Override
  public RoaringBitmap snapshots() {
    return new RoaringBitmap();
  }

  @Override
  public NodeAddress address(SnapshotOrder order) {
    return new NodeAddress.OfStatistics(path());
  }
}
