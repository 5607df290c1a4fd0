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
  public enum Voice {
    STRONG,
    NAME,
    MUTED,
    ID,
    CHIP
  }

  public record Part(Voice voice, String text, Tone tone) {}

  static RowAppearance of(NodeKind kind) {
    return new RowAppearance(kind, List.of(), "", "", "", false);
  }

  /** Every part in one line, for screen readers and copying. */
  public String text() {
    return parts.stream().map(Part::text).collect(Collectors.joining(" "));
  }

  RowAppearance with(Voice voice, String text) {
    return with(new Part(voice, text, Tone.NEUTRAL));
  }

  RowAppearance chip(String text, Tone tone) {
    return with(new Part(Voice.CHIP, text, tone));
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

  RowAppearance judged(Optional<Verdict> verdict) {
    return verdict
        .map(
            given ->
                given.mayMatch()
                    ? hint("Read: " + given.text())
                    : withoutChips()
                        .chip("skipped", Tone.NEUTRAL)
                        .hint("Skipped: " + given.text())
                        .dim())
        .orElse(this);
  }

  private RowAppearance withoutChips() {
    return new RowAppearance(
        kind,
        parts.stream().filter(part -> part.voice() != Voice.CHIP).toList(),
        rows,
        size,
        hint,
        dimmed);
  }

  private RowAppearance with(Part part) {
    return part.text().isEmpty()
        ? this
        : new RowAppearance(
            kind,
            Stream.concat(parts.stream(), Stream.of(part)).toList(),
            rows,
            size,
            hint,
            dimmed);
  }
}
