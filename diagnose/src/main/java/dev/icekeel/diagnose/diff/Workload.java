package dev.icekeel.diagnose.diff;

/**
 * The data files that a comparison of rows reads, with their rows and bytes as the manifests record
 * them.
 */
public record Workload(long files, long rows, long bytes) {
  public static final Workload UNLIMITED =
      new Workload(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);

  boolean exceeds(Workload limit) {
    return files > limit.files || rows > limit.rows || bytes > limit.bytes;
  }
}
