package dev.icekeel.table.value;

import dev.icekeel.table.work.Quotation;
import dev.icekeel.table.work.Refusal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time as people type it. With no zone it is UTC. */
public final class Times {
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:(?:T|,?\\s+)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?\\s*([AP]M\\b)?)?\\s*([^\\s\\[]*)(?:\\[(.*)])?",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern YEAR_LAST =
      Pattern.compile("\\d\\d?([-/.])\\d\\d?\\1(\\d{4}(,? .*)?|\\d\\d,? .*)");

  private Times() {}

  /**
   * Empty if the text does not look like a time; a refusal if it does but there is no such time.
   */
  public static Optional<Instant> parse(String text) {
    String spelled = TimeSpellings.yearFirst(text);
    Matcher parts = TIME.matcher(spelled);
    if (!parts.matches()) {
      if (YEAR_LAST.matcher(spelled).matches()) {
        throw new Refusal(
            "'"
                + text
                + "' does not say which number is the month. Write the year first, as in 2026-05-12 09:41.");
      }
      return Optional.empty();
    }
    try {
      int hour = number(parts, 4);
      String half = parts.group(8);
      if (half != null) {
        hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
      }
      int nanos =
          Integer.parseInt(
              (Objects.requireNonNullElse(parts.group(7), "") + "000000000").substring(0, 9));
      var local =
          LocalDateTime.of(
              number(parts, 1),
              number(parts, 2),
              number(parts, 3),
              hour,
              number(parts, 5),
              number(parts, 6),
              nanos);
      String zone =
          parts.group(9).isEmpty()
              ? Objects.requireNonNullElse(parts.group(10), "Z")
              : parts.group(9);
      return Optional.of(local.atZone(zone(zone)).toInstant());
    } catch (DateTimeException e) {
      throw new Refusal(
          "'"
              + text
              + "' is not a time: "
              + Quotation.of(e)
              + ". Write it as 2026-05-12 09:41:07, with +02:00 or Europe/Oslo after it if it is not UTC.");
    }
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(Objects.requireNonNullElse(parts.group(group), "0"));
  }

  private static ZoneId zone(String name) {
    return ZoneId.of(
        name.contains("/")
            ? ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElse(name)
            : name.toUpperCase(Locale.ROOT));
  }
}
