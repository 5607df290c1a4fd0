package dev.icekeel.table.value;

import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites the ways in which consoles, logs and SQL spell a date, so that the year comes first. */
final class TimeSpellings {
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})";
  private static final String YEAR = "(?<year>\\d{4})";

  private static final List<Pattern> WITH_MONTH_NAME =
      Stream.of(
              WEEKDAY + DAY + "[ -]" + MONTH + ",?[ -]" + YEAR + "(?<rest>,? .*|)",
              WEEKDAY + MONTH + " " + DAY + ",? " + YEAR + "(?<rest>,? .*|)",
              WEEKDAY + MONTH + " " + DAY + "(?<rest> \\d\\d?:.*) " + YEAR)
          .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
          .toList();

  private TimeSpellings() {}

  /** Text that is in none of these spellings comes back with only its spaces and quotes tidied. */
  static String yearFirst(String text) {
    String plain =
        text.replaceAll("[\\h\\v]+", " ")
            .strip()
            .replaceFirst("(?i)^(?:timestamp(?:tz)? ?|date ?)?['\"](.*)['\"]$", "$1")
            .replaceFirst("\\(([^()]+)\\)$", "$1")
            .replaceFirst(
                "(?i)^(\\d{4})(\\d\\d)(\\d\\d)T(\\d\\d)(\\d\\d)(\\d\\d)", "$1-$2-$3 $4:$5:$6");
    return WITH_MONTH_NAME.stream()
        .map(form -> form.matcher(plain))
        .filter(Matcher::matches)
        .flatMap(TimeSpellings::withMonthNumber)
        .findFirst()
        .orElse(plain);
  }

  private static Stream<String> withMonthNumber(Matcher parts) {
    String typed = parts.group("month").toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(typed))
        .map(
            month ->
                parts.group("year")
                    + "-"
                    + month.getValue()
                    + "-"
                    + parts.group("day")
                    + parts.group("rest"));
  }
}
