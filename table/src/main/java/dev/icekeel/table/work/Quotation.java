package dev.icekeel.table.work;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Words that are not ours, such as a library's message or a field's default. They may repeat any
 * value of the table, so they enter our messages only between these marks, and a report without
 * data leaves them out whole.
 */
public final class Quotation {
  private static final Pattern QUOTED = Pattern.compile("“[^”]*”?");

  private Quotation() {}

  public static String of(String words) {
    return "“" + words.replace('“', '"').replace('”', '"') + "”";
  }

  /** What a library's exception says at its root. */
  public static String of(Throwable failure) {
    return of(Refusal.reasonOf(failure));
  }

  /** The message with something else in the place of each quotation. */
  public static String replaceAll(String message, String replacement) {
    return QUOTED.matcher(message).replaceAll(Matcher.quoteReplacement(replacement));
  }
}
