package dev.icekeel.diagnose.explore;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.io.StringWriter;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A JSON document as indented lines that can be searched. Text that is not JSON stays as it is. */
public final class JsonLines extends AbstractList<String> implements RandomAccess {
  private static final int LONGEST_LINE = 1_000;

  private final String text;
  private final int[] starts;

  private JsonLines(String text) {
    this.text = text;
    IntStream.Builder lines = IntStream.builder().add(0);
    for (int i = 1, start = 0; i < text.length(); i++) {
      if (text.charAt(i - 1) == '\n'
          || (i - start >= LONGEST_LINE && !Character.isLowSurrogate(text.charAt(i)))) {
        start = i;
        lines.add(i);
      }
    }
    starts = lines.build().toArray();
  }

  /** Copies token by token, so that repeated keys and the spelling of numbers survive. */
  public static JsonLines of(String stored, Progress progress) {
    var factory = new JsonFactory();
    var indented = new StringWriter();
    var indenter = new DefaultIndenter("  ", "\n");
    try (JsonParser parser = factory.createParser(stored);
        JsonGenerator generator = factory.createGenerator(indented)) {
      generator.setPrettyPrinter(
          new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
              .withArrayIndenter(indenter)
              .withObjectIndenter(indenter));
      while (parser.nextToken() != null) {
        progress.checkCancelled();
        if (parser.currentToken().isNumeric()) {
          generator.writeNumber(parser.getText());
        } else {
          generator.copyCurrentEvent(parser);
        }
      }
    } catch (IOException notJson) {
      return new JsonLines(stored);
    }
    return new JsonLines(indented.toString());
  }

  public String text() {
    return text;
  }

  /** The lines in which a match starts, in order. */
  public List<Integer> find(Pattern sought, Progress progress) {
    return sought
        .matcher(text)
        .results()
        .map(
            match -> {
              progress.checkCancelled();
              int line = Arrays.binarySearch(starts, match.start());
              return line >= 0 ? line : -line - 2;
            })
        .distinct()
        .toList();
  }

  @Override
  public String get(int line) {
    return text.substring(starts[line], line + 1 < starts.length ? starts[line + 1] : text.length())
        .replace("\n", "")
        .replace("\r", "");
  }

  @Override
  public int size() {
    return starts.length;
  }
}
