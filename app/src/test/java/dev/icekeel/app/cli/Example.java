package dev.icekeel.app.cli;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command as the manual or {@code --help} shows it.
 *
 * @param words the arguments, as a shell would pass them
 * @param output the lines shown below it, if any
 */
record Example(String source, List<String> words, List<String> output) {
  private static final Pattern COMMAND = Pattern.compile("\\s*(?:\\$ )?(?:\\./)?icekeel( .*|)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|[#|].*|(\\S+)");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```");

  /** A block of SQL becomes a query on shop.orders. */
  static Stream<Example> inPage(String name, String markdown) {
    return BLOCK
        .matcher(markdown)
        .results()
        .flatMap(
            block ->
                switch (block.group(1)) {
                  case "sql" ->
                      Stream.of(
                          new Example(
                              name,
                              List.of("sql", "@sample", "--table=shop.orders", block.group(2)),
                              List.of()));
                  case "console" ->
                      Stream.of(block.group(2).split("(?m)^(?=\\$ )"))
                          .map(session -> session.lines().toList())
                          .map(
                              lines ->
                                  inLines(name, lines.getFirst())
                                      .findFirst()
                                      .orElseThrow()
                                      .printing(lines.subList(1, lines.size())));
                  default -> inLines(name, block.group(2));
                });
  }

  static Stream<Example> inLines(String source, String text) {
    return text.replace("\\\n", " ")
        .lines()
        .map(COMMAND::matcher)
        .filter(Matcher::matches)
        .map(command -> new Example(source, split(command.group(1)), List.of()));
  }

  private Example printing(List<String> lines) {
    return new Example(source, words, lines);
  }

  private static List<String> split(String line) {
    return WORD.matcher(line)
        .results()
        .flatMap(
            word -> Stream.of(word.group(1), word.group(2), word.group(3)).filter(Objects::nonNull))
        .toList();
  }

  boolean needsServer() {
    return words.stream()
        .anyMatch(word -> word.matches("[a-z0-9]+:[^=]+|@(?!sample).*|--recorded-paths"));
  }

  @Override
  public String toString() {
    return source + ": icekeel " + String.join(" ", words);
  }
}
