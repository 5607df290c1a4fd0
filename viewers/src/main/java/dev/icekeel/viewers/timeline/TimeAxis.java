package dev.icekeel.viewers.timeline;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * How finely the axis is labelled. Stops are evenly spaced, so labels fall where the unit changes.
 */
enum TimeAxis {
  YEARS(Duration.ofDays(1500), "uuuu", "", "uuuu"),
  MONTHS(Duration.ofDays(75), "MMM", "uuuu", "MMM uuuu"),
  DAYS(Duration.ofDays(2), "d MMM", "uuuu", "d MMM uuuu"),
  MINUTES(Duration.ofMinutes(5), "HH:mm", "uuuu-MM-dd", "d MMM uuuu, HH:mm"),
  SECONDS(Duration.ZERO, "HH:mm:ss", "uuuu-MM-dd", "d MMM uuuu, HH:mm:ss");

  private final Duration leastSpan;
  private final DateTimeFormatter brief;
  private final DateTimeFormatter context;
  private final DateTimeFormatter full;

  TimeAxis(Duration leastSpan, String brief, String context, String full) {
    this.leastSpan = leastSpan;
    this.brief = DateTimeFormatter.ofPattern(brief, Locale.ENGLISH);
    this.context = DateTimeFormatter.ofPattern(context, Locale.ENGLISH);
    this.full = DateTimeFormatter.ofPattern(full, Locale.ENGLISH);
  }

  static TimeAxis between(Instant first, Instant last) {
    Duration span = Duration.between(first, last).abs();
    return Arrays.stream(values())
        .filter(axis -> span.compareTo(axis.leastSpan) >= 0)
        .findFirst()
        .orElseThrow();
  }

  boolean isSameUnit(Instant one, Instant other) {
    return format(full, one).equals(format(full, other));
  }

  /** A label that repeats the year or day only when the label before it had another. */
  String label(Instant time, Optional<Instant> before) {
    boolean isKnown =
        before
            .filter(earlier -> format(context, earlier).equals(format(context, time)))
            .isPresent();
    return format(isKnown ? brief : full, time);
  }

  private static String format(DateTimeFormatter pattern, Instant time) {
    return pattern.format(time.atOffset(ZoneOffset.UTC));
  }
}
