package dev.icekeel.diagnose.index;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import java.util.Arrays;

/** What a manifest's entries add up to. */
public final class ManifestTotals {
  private final long[] filesByStatus = new long[ManifestEntry.Status.values().length];
  private final long[] rowsByStatus = new long[filesByStatus.length];
  private final long[] liveFiles = new long[FileContent.values().length];
  private final long[] liveRows = new long[liveFiles.length];
  private long liveBytes;
  private long minSequenceNumber = Long.MAX_VALUE;

  // The ordinals only index these arrays, which a million entries pass through.
  @SuppressWarnings("EnumOrdinal")
  private static int slot(Enum<?> constant) {
    return constant.ordinal();
  }

  void add(ManifestEntry entry, KnownFile file) {
    int status = slot(entry.status());
    filesByStatus[status]++;
    rowsByStatus[status] += file.recordCount();
    if (entry.isLive()) {
      liveBytes +=
          file.isDeletionVector()
              ? file.vectorRange().map(ByteRange::length).orElse(0L)
              : file.size();
      liveFiles[slot(file.content())]++;
      liveRows[slot(file.content())] += file.recordCount();
      minSequenceNumber = Math.min(minSequenceNumber, file.sequenceNumber().orElse(Long.MAX_VALUE));
    }
  }

  public long files(ManifestEntry.Status status) {
    return filesByStatus[slot(status)];
  }

  public long rows(ManifestEntry.Status status) {
    return rowsByStatus[slot(status)];
  }

  public long liveFiles(FileContent content) {
    return liveFiles[slot(content)];
  }

  public long liveRows(FileContent content) {
    return liveRows[slot(content)];
  }

  public long liveFiles() {
    return Arrays.stream(liveFiles).sum();
  }

  public long liveRows() {
    return Arrays.stream(liveRows).sum();
  }

  /** A deletion vector counts for its own bytes, not for its file's. */
  public long liveBytes() {
    return liveBytes;
  }

  /** The lowest data sequence number of a live file; the largest long if there is none. */
  public long minSequenceNumber() {
    return minSequenceNumber;
  }
}
