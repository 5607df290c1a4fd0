package dev.icekeel.app.cli;

import java.io.IOException;
import java.io.Writer;

/**
 * Stops a command once its output is lost, as after "| head". A PrintWriter alone would swallow
 * each failure while the command works on.
 */
final class StoppingWriter extends Writer {
  private final Writer target;
  private boolean hasFailed;

  /** Thrown by each write after the one that failed. */
  static final class OutputLost extends RuntimeException {}

  StoppingWriter(Writer target) {
    this.target = target;
  }

  @Override
  public void write(char[] text, int start, int length) throws IOException {
    if (hasFailed) {
      throw new OutputLost();
    }
    try {
      target.write(text, start, length);
    } catch (IOException e) {
      hasFailed = true;
      throw e;
    }
  }

  @Override
  public void flush() throws IOException {
    try {
      target.flush();
    } catch (IOException e) {
      hasFailed = true;
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    target.close();
  }
}
