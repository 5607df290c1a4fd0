package dev.icekeel.query.sql;

import dev.icekeel.table.work.Refusal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement that cannot be run, with the place in its text that is at fault if there is one. */
public final class QueryException extends Refusal {
  private final @Nullable Span place;

  public QueryException(String message) {
    this(message, null, null);
  }

  public QueryException(String message, @Nullable Span place) {
    this(message, place, null);
  }

  public QueryException(String message, @Nullable Span place, @Nullable Throwable cause) {
    super(message, cause);
    this.place = place;
  }

  public Optional<Span> place() {
    return Optional.ofNullable(place);
  }
}
