package dev.icekeel.viewers.file;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Offsets as people type them: 1,024 or 0x400, and -8 for eight bytes before the end. */
final class Offsets {
  private static final Pattern OFFSET =
      Pattern.compile("(-?)(?:0x(\\p{XDigit}{1,15})|(\\d{1,18}))");

  private Offsets() {}

  /** Absent unless the text names a byte of a file of this length. */
  static OptionalLong parse(String typed, long fileLength) {
    Matcher match = OFFSET.matcher(typed.toLowerCase(Locale.ROOT).replaceAll("[\\s,_]", ""));
    if (!match.matches()) {
      return OptionalLong.empty();
    }
    long number =
        match.group(2) != null
            ? Long.parseLong(match.group(2), 16)
            : Long.parseLong(match.group(3));
    long offset = match.group(1).isEmpty() ? number : fileLength - number;
    return offset >= 0 && offset < fileLength ? OptionalLong.of(offset) : OptionalLong.empty();
  }
}
