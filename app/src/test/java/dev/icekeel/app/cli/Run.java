package dev.icekeel.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The outcome of running the command line in this process. */
public record Run(int exitCode, String out, String err) {
  /** Arguments may be paths or anything else with a text form. */
  public static Run icekeel(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exitCode =
        Icekeel.run(
            new Terminal(new PrintWriter(out), new PrintWriter(err), false),
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Run(exitCode, out.toString(), err.toString());
  }

  /** The first JSON document on standard output. */
  public JsonNode json() {
    try {
      return new ObjectMapper().readTree(out);
    } catch (IOException e) {
      throw new AssertionError("Not JSON: " + this, e);
    }
  }
}
