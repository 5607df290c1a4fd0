package dev.icekeel.diagnose.search;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Typed words, all of which a match must hold, in any order and case. */
public record SearchWords(List<String> words) {
  public static SearchWords of(String text) {
    return new SearchWords(
        Pattern.compile("\\s+")
            .splitAsStream(text.toLowerCase(Locale.ROOT))
            .filter(word -> !word.isEmpty())
            .toList());
  }

  public boolean areIn(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return words.stream().allMatch(lower::contains);
  }
}
