package dev.icekeel.catalog.cache;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One statement's requests: made several at a time, counted, limited, and ended by cancelling. */
final class Transfers {
  private static final int AT_ONCE = 24;

  private final Semaphore underWay = new Semaphore(AT_ONCE);
  private final long limit;
  private final Progress progress;
  private long expected;
  private long begun;
  private long arrived;
  private Step step = new Step("Reading", 0, 0);

  private record Step(String name, long done, long total) {}

  Transfers(long limit, Progress progress) {
    this.limit = limit;
    this.progress = progress;
  }

  synchronized void expect(long bytes) {
    expected += bytes;
  }

  synchronized boolean hasBegun() {
    return begun > 0;
  }

  synchronized void report(String name, long done, long total) {
    step = new Step(name, done, total);
    arrive(0);
  }

  private synchronized void arrive(long bytes) {
    arrived += bytes;
    String of = expected > arrived ? " of up to " + Quantities.size(expected) : "";
    progress.report(
        step.name() + (arrived == 0 ? "" : " (" + Quantities.size(arrived) + of + " downloaded)"),
        step.done(),
        step.total());
  }

  private synchronized void begin(long bytes) {
    if (Math.max(expected, begun + bytes) > limit) {
      throw new LargeDownload(Math.max(expected, begun + bytes), expected >= begun + bytes);
    }
    begun += bytes;
  }

  /** Returns once the copy holds the ranges, or once no request is under way any more. */
  void fetch(StoredFile file, List<ByteRange> ranges, SparseCopy copy) throws IOException {
    progress.checkCancelled();
    List<ByteRange> pieces =
        copy.missing(ranges).stream()
            .flatMap(range -> Ranges.pieces(range, SparseCopy.PIECE_BYTES))
            .toList();
    if (pieces.isEmpty()) {
      return;
    }
    if (file.localPath().isEmpty()) {
      begin(pieces.stream().mapToLong(ByteRange::length).sum());
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var outcomes = new ExecutorCompletionService<ByteRange>(threads);
      pieces.forEach(piece -> outcomes.submit(() -> transfer(file, piece, copy)));
      try {
        await(outcomes, pieces.size());
      } finally {
        threads.shutdownNow();
      }
    }
  }

  private ByteRange transfer(StoredFile file, ByteRange piece, SparseCopy copy)
      throws IOException, InterruptedException {
    underWay.acquire();
    try {
      progress.checkCancelled();
      copy.write(piece.offset(), file.read(piece.offset(), (int) piece.length()));
      return piece;
    } finally {
      underWay.release();
    }
  }

  private void await(ExecutorCompletionService<ByteRange> outcomes, int count) throws IOException {
    try {
      for (int left = count; left > 0; ) {
        Future<ByteRange> done = outcomes.poll(50, TimeUnit.MILLISECONDS);
        progress.checkCancelled();
        if (done != null) {
          arrive(done.get().length());
          left--;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case IOException cause -> throw cause;
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new IllegalStateException(e);
      }
    }
  }
}
