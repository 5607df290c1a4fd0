package dev.icekeel.app.cli;

import dev.icekeel.table.work.Progress;
import java.time.Duration;
import java.util.Locale;

/** One line on standard error that is redrawn as work goes on, once the work has proved slow. */
final class TerminalProgress implements Progress {
  private static final long FIRST_DELAY = Duration.ofMillis(400).toNanos();
  private static final long INTERVAL = Duration.ofMillis(100).toNanos();
  private static final String ERASE_LINE = "\r\033[K";

  private final Terminal terminal;
  private long nextDraw = System.nanoTime() + FIRST_DELAY;
  private boolean isDrawn;

  TerminalProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void report(String step, long done, long total) {
    if (!terminal.isInteractive() || System.nanoTime() - nextDraw < 0) {
      return;
    }
    String count =
        total > 0
            ? String.format(Locale.ROOT, " %,d of %,d", done, total)
            : done > 0 ? String.format(Locale.ROOT, " %,d", done) : "";
    terminal.err().print(ERASE_LINE + Terminal.harmless(step) + "…" + count);
    terminal.err().flush();
    isDrawn = true;
    nextDraw = System.nanoTime() + INTERVAL;
  }

  /** Makes way for other output. */
  synchronized void erase() {
    if (isDrawn) {
      terminal.err().print(ERASE_LINE);
      terminal.err().flush();
      isDrawn = false;
    }
    nextDraw = System.nanoTime() + FIRST_DELAY;
  }

  /** Ctrl+C ends the process instead. */
  @Override
  public boolean isCancelled() {
    return false;
  }
}
