package dev.icekeel.query.sql;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text made by editing another, which can lead a place in it back to what the user typed. */
public final class Rewrite {
  /** Puts a replacement where the text from {@code start} up to {@code end} was. */
  public record Edit(int start, int end, String replacement) {
    public static Edit insert(int at, String text) {
      return new Edit(at, at, text);
    }
  }

  private final String text;
  private final @Nullable Rewrite source;
  private final List<Edit> edits;

  private Rewrite(String text, @Nullable Rewrite source, List<Edit> edits) {
    this.text = text;
    this.source = source;
    this.edits = edits;
  }

  public static Rewrite of(String typed) {
    return new Rewrite(typed, null, List.of());
  }

  /** SQL of which the user typed no part, so that an error in it has no place. */
  public static Rewrite generated(String sql) {
    return of("").between(sql, "");
  }

  public String text() {
    return text;
  }

  /** Applies edits that do not overlap. */
  public Rewrite with(List<Edit> changes) {
    List<Edit> sorted =
        changes.stream()
            .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
            .toList();
    var result = new StringBuilder();
    int copied = 0;
    for (Edit edit : sorted) {
      result.append(text, copied, edit.start()).append(edit.replacement());
      copied = edit.end();
    }
    return new Rewrite(result.append(text, copied, text.length()).toString(), this, sorted);
  }

  public Rewrite between(String before, String after) {
    return with(List.of(Edit.insert(0, before), Edit.insert(text.length(), after)));
  }

  /** The place in the text that was edited to give this one. */
  public Span inSource(Span span) {
    int start = inSource(span.start(), false);
    return new Span(start, Math.max(start, inSource(span.end(), true)));
  }

  /** The place in what the user typed. */
  public Span asTyped(Span span) {
    return source == null ? span : source.asTyped(inSource(span));
  }

  private int inSource(int offset, boolean isEnd) {
    int growth = 0;
    for (Edit edit : edits) {
      int into = offset - growth - edit.start();
      if (into < 0 || (into == 0 && isEnd)) {
        break;
      }
      if (into < edit.replacement().length()) {
        return isEnd ? edit.end() : edit.start();
      }
      growth += edit.replacement().length() - (edit.end() - edit.start());
    }
    return offset - growth;
  }
}
