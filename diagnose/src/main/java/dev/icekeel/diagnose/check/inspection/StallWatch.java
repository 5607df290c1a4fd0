package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.Progress;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Gives up on a decoder that yields no more rows, as ORC's does on some damaged files. */
final class StallWatch implements Progress {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** A slow store must have time to deliver a stripe as large as the file. */
  private static final long SLOWEST_BYTES_PER_SECOND = 1 << 20;

  private final StoredFile file;
  private final Progress progress;
  private final AtomicLong rows = new AtomicLong();
  private long rowsSeen;
  private long seenAt = System.nanoTime();

  StallWatch(StoredFile file, Progress progress) {
    this.file = file;
    this.progress = progress;
  }

  void advance() {
    rows.incrementAndGet();
  }

  @Override
  public void report(String step, long done, long total) {
    progress.report(step, done, total);
  }

  @Override
  public boolean isCancelled() {
    return progress.isCancelled();
  }

  @Override
  public void checkCancelled() {
    progress.checkCancelled();
    if (rows.get() != rowsSeen) {
      rowsSeen = rows.get();
      seenAt = System.nanoTime();
    } else if (System.nanoTime() - seenAt
        > PATIENCE.plusSeconds(file.length() / SLOWEST_BYTES_PER_SECOND).toNanos()) {
      throw Damage.unsupported(
              file.path(),
              "stopped yielding rows after "
                  + Quantities.count(rowsSeen)
                  + ", and is probably corrupt")
          .exception();
    }
  }
}
