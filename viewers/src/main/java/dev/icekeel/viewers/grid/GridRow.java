package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.Row;
import dev.icekeel.viewers.theme.Tone;
import java.util.Optional;
import java.util.Set;

/**
 * A row, and how it is marked.
 *
 * @param tone its background; none if neutral
 * @param changed the columns, counted from 0, whose cells stand out
 */
public record GridRow(
    Row row, boolean isStruck, Tone tone, Set<Integer> changed, Optional<Note> note) {
  /** A few words beside a row, such as the delete that removed it, and where a click leads. */
  public record Note(String text, Optional<Runnable> link) {}

  public static GridRow of(Row row) {
    return new GridRow(row, false, Tone.NEUTRAL, Set.of(), Optional.empty());
  }

  public GridRow struck() {
    return new GridRow(row, true, tone, changed, note);
  }

  public GridRow withTone(Tone background) {
    return new GridRow(row, isStruck, background, changed, note);
  }

  public GridRow withChanged(Set<Integer> columns) {
    return new GridRow(row, isStruck, tone, Set.copyOf(columns), note);
  }

  public GridRow withNote(String text) {
    return new GridRow(row, isStruck, tone, changed, Optional.of(new Note(text, Optional.empty())));
  }

  public GridRow withNote(String text, Runnable link) {
    return new GridRow(
        row, isStruck, tone, changed, Optional.of(new Note(text, Optional.of(link))));
  }
}
