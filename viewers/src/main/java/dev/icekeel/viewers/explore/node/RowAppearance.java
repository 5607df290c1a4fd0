package dev.icekeel.viewers.explore.node;

import dev.icekeel.table.scan.Verdict;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a row shows.
 *
 * @param hint its tooltip
 */
public record RowAppearance(
    NodeKind kind, List<Part> parts, String rows, String size, String hint, boolean dimmed) {
  public enum Style {
    STRONG,
    NAME,
    MUTED,
    ID,
    CHIP
  }

  public record Part(Style style, String text, Tone tone) {}

  static RowAppearance of(NodeKind kind) {
    return new RowAppearance(kind, List.of(), "", "", "", false);
  }

  /** Every part in one line, for screen readers and copying. */
  public String text() {
    return parts.stream().map(Part::text).collect(Collectors.joining(" "));
  }

  RowAppearance strong(String text) {
    return with(new Part(Style.STRONG, text, Tone.NEUTRAL));
  }

  RowAppearance name(String text) {
    return with(new Part(Style.NAME, text, Tone.NEUTRAL));
  }

  RowAppearance note(String text) {
    return with(new Part(Style.MUTED, text, Tone.NEUTRAL));
  }

  RowAppearance id(String text) {
    return with(new Part(Style.ID, text, Tone.NEUTRAL));
  }

  RowAppearance chip(String text, Tone tone) {
    return with(new Part(Style.CHIP, text, tone));
  }

  RowAppearance figures(String rowCount, String fileSize) {
    return new RowAppearance(kind, parts, rowCount, fileSize, hint, dimmed);
  }

  RowAppearance hint(String line) {
    return new RowAppearance(
        kind, parts, rows, size, hint.isEmpty() ? line : hint + "\n" + line, dimmed);
  }

  RowAppearance dim() {
    return new RowAppearance(kind, parts, rows, size, hint, true);
  }

  /** Says whether a query reads the file, and dims one that it skips. */
  RowAppearance judged(Optional<Verdict> verdict) {
    if (verdict.isEmpty()) {
      return this;
    }
    if (verdict.get().mayMatch()) {
      return hint("Read: " + verdict.get().text());
    }
    List<Part> unchipped = parts.stream().filter(part -> part.style() != Style.CHIP).toList();
    return new RowAppearance(kind, unchipped, rows, size, hint, true)
        .chip("skipped", Tone.NEUTRAL)
        .hint("Skipped: " + verdict.get().text());
  }

  private RowAppearance with(Part part) {
    if (part.text().isEmpty()) {
      return this;
    }
    List<Part> all = Stream.concat(parts.stream(), Stream.of(part)).toList();
    return new RowAppearance(kind, all, rows, size, hint, dimmed);
  }
}
