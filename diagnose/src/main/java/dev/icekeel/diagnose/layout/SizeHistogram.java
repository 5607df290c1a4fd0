package dev.icekeel.diagnose.layout;

import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.TableProperties;

/**
 * How many data files there are of each size. Each bucket is twice as wide as the one before, and
 * the target size is an edge between two.
 *
 * @param targetIsSet false if the target is Iceberg's default
 * @param buckets without gaps, reaching the target from wherever the files are
 */
public record SizeHistogram(long target, boolean targetIsSet, List<Bucket> buckets) {
  /** The files of at least {@code from} bytes and fewer than {@code to}. */
  public record Bucket(long from, long to, Totals totals) {
    public FileSelection files() {
      return new FileSelection((_, file) -> sizeOf(file) >= from && sizeOf(file) < to);
    }
  }

  /** How many files are under half the target. */
  public long smallFiles() {
    return buckets.stream()
        .filter(bucket -> bucket.to() <= target / 2)
        .mapToLong(bucket -> bucket.totals().files())
        .sum();
  }

  private static long sizeOf(ContentFile file) {
    return Math.clamp(file.sizeInBytes(), 0, Long.MAX_VALUE - 1);
  }

  static final class Builder {
    private final OptionalLong configured;
    private final long target;
    private final long[] edges;
    private final Totals[] totals;

    Builder(TableMetadata metadata) {
      configured = metadata.targetFileSize();
      target = configured.orElse(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
      edges =
          Stream.of(
                  LongStream.of(0, Long.MAX_VALUE),
                  LongStream.iterate(target, edge -> edge > 0, edge -> edge / 2),
                  LongStream.iterate(target, edge -> edge > 0, edge -> edge * 2))
              .flatMapToLong(each -> each)
              .distinct()
              .sorted()
              .toArray();
      totals = new Totals[edges.length - 1];
      Arrays.fill(totals, Totals.NONE);
    }

    void add(ContentFile file) {
      int bucket = bucketOf(sizeOf(file));
      totals[bucket] = totals[bucket].plus(Totals.of(file));
    }

    SizeHistogram build() {
      int atTarget = bucketOf(target);
      int[] used =
          IntStream.range(0, totals.length)
              .filter(i -> totals[i].files() > 0 || i == atTarget || i == atTarget - 1)
              .toArray();
      return new SizeHistogram(
          target,
          configured.isPresent(),
          IntStream.rangeClosed(used[0], used[used.length - 1])
              .mapToObj(i -> new Bucket(edges[i], edges[i + 1], totals[i]))
              .toList());
    }

    private int bucketOf(long size) {
      int found = Arrays.binarySearch(edges, size);
      return found >= 0 ? found : -found - 2;
    }
  }
}
