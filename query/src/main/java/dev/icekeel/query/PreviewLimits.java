package dev.icekeel.query;

import dev.icekeel.catalog.cache.LargeDownload;
import dev.icekeel.table.io.StoredFile;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * How much of a file a preview takes.
 *
 * @param rows the most rows to give, from the first on
 * @param bytes the download beyond which the preview is refused as a {@link LargeDownload}
 */
public record PreviewLimits(long rows, long bytes) {
  public static final PreviewLimits NONE = new PreviewLimits(Long.MAX_VALUE, Long.MAX_VALUE);

  /** Far less than a query may download, since one click starts a preview. */
  public static final PreviewLimits UNASKED = new PreviewLimits(Long.MAX_VALUE, 64L << 20);

  public PreviewLimits first(long count) {
    return new PreviewLimits(count, bytes);
  }

  OptionalLong rowLimit() {
    return rows == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(rows);
  }

  /** Refuses a remote file above the limit, unless it is Parquet, of which only parts are read. */
  void admit(StoredFile file) {
    if (file.localPath().isEmpty()
        && file.length() > bytes
        && !Arrays.equals(file.read(0, 3), new byte[] {'P', 'A', 'R'})) {
      throw new LargeDownload(file.length(), true);
    }
  }
}
