package dev.icekeel.app.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * Spells out the characters that JSON allows in a string but a terminal would obey. A parser reads
 * the same values.
 */
final class JsonEscapes extends Writer {
  private static final char DELETE = 0x7F;

  private final PrintWriter json;

  JsonEscapes(PrintWriter json) {
    this.json = json;
  }

  @Override
  public void write(char[] text, int start, int length) throws IOException {
    int written = start;
    for (int at = start; at < start + length; at++) {
      if (text[at] >= DELETE && Terminal.isControl(text[at])) {
        json.write(text, written, at - written);
        json.write(Terminal.harmless(String.valueOf(text[at])));
        written = at + 1;
      }
    }
    json.write(text, written, start + length - written);
  }

  @Override
  public void flush() throws IOException {
    // A query stops when its reader has gone, as after "| head".
    if (json.checkError()) {
      throw new IOException("The output is closed.");
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
