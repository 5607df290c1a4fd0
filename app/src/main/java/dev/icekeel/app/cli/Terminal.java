package dev.icekeel.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;

/**
 * Where a command writes: results to {@code out}; notices, progress and errors to {@code err}.
 *
 * @param isInteractive whether a person is there to see progress and answer a prompt
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean isInteractive) {
  private static final int FILE_TYPE_BITS = 0xF000;
  private static final int PIPE = 0x1000;

  public static Terminal ofProcess() {
    return new Terminal(
        new PrintWriter(new StoppingWriter(utf8(FileDescriptor.out))),
        new PrintWriter(utf8(FileDescriptor.err)),
        Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent());
  }

  /** Whether standard output is a pipe. Its reader may leave on purpose, as head does. */
  static boolean writesToPipe() {
    try {
      return ((int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE_BITS)
          == PIPE;
    } catch (IOException | UnsupportedOperationException _) {
      return false;
    }
  }

  private static Writer utf8(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
  }

  /** Text on one line, with control and direction-changing characters spelled out as escapes. */
  public static String harmless(String text) {
    var safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default -> {
          if (isControl(c)) {
            safe.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            safe.append(c);
          }
        }
      }
    }
    return safe.toString();
  }

  static boolean isControl(int c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
