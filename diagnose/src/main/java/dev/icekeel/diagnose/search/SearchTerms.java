package dev.icekeel.diagnose.search;

import dev.icekeel.table.io.FileNames;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a search has to go on: a few typed words, or the names and ids in a pasted log line. */
public final class SearchTerms {
  private static final Pattern TOKEN = Pattern.compile("[^\\s/\\\\'\"`()\\[\\]{}<>,;:=]+");
  private static final Pattern FILE_NAME =
      Pattern.compile(".+\\.(parquet|orc|avro|puffin|stats|json|gz)");

  private final String text;
  private final SearchWords words;
  private final Set<String> tokens;
  private final Set<String> fileNames;

  public SearchTerms(String typed) {
    text = typed.strip();
    words = SearchWords.of(text);
    tokens =
        TOKEN
            .matcher(text.toLowerCase(Locale.ROOT))
            .results()
            .map(token -> token.group().replaceFirst("\\.+$", ""))
            .collect(Collectors.toSet());
    fileNames = tokens.stream().filter(FILE_NAME.asMatchPredicate()).collect(Collectors.toSet());
  }

  public String text() {
    return text;
  }

  /** Whether the text holds the whole name of a file. */
  public boolean namesFile() {
    return !fileNames.isEmpty();
  }

  /** Whether this stands in the text as a word or a path's segment of its own. */
  public boolean mentions(String word) {
    return tokens.contains(word.toLowerCase(Locale.ROOT));
  }

  public boolean areIn(String candidate) {
    return words.areIn(candidate);
  }

  /** By name alone if the text has one, since a log may spell the folder another way. */
  boolean fitPath(String path) {
    return (namesFile() && fileNames.contains(FileNames.of(path).toLowerCase(Locale.ROOT)))
        || words.areIn(path);
  }
}
