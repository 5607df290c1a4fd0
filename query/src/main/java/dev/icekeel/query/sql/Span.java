package dev.icekeel.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A part of a text, in UTF-16 units from {@code start} up to {@code end}. */
public record Span(int start, int end) {
  /** Converts DuckDB's place in a text, which counts the bytes of UTF-8. */
  public static Span ofBytes(String text, long start, long length) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Span(characters(bytes, start), characters(bytes, start + length));
  }

  private static int characters(byte[] bytes, long count) {
    return new String(bytes, 0, Math.clamp(count, 0, bytes.length), UTF_8).length();
  }

  public Span shifted(int distance) {
    return new Span(start + distance, end + distance);
  }

  public String of(String text) {
    return text.substring(start, end);
  }
}
