package dev.icekeel.table.io;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The outcome of reading a file that may be damaged. */
public sealed interface Reading<T> {
  record Whole<T>(T value) implements Reading<T> {}

  /** What decoded before the damage: fit to be shown, never to answer a query. */
  record Partial<T>(T value, Damage cause) implements Reading<T> {}

  record Unreadable<T>(Damage cause) implements Reading<T> {}

  /** Runs a reader, turning its {@link DamagedFileException} into a value. */
  static <T> Reading<T> of(Supplier<T> reader) {
    return attempt(() -> new Whole<>(reader.get()));
  }

  /** What decoded, which is whole unless there is damage. */
  static <T> Reading<T> of(T value, Optional<Damage> damage) {
    return damage.isEmpty() ? new Whole<>(value) : new Partial<>(value, damage.get());
  }

  /** Like {@link #of(Supplier)}, for a reader that can itself give a partial outcome. */
  static <T> Reading<T> attempt(Supplier<Reading<T>> reader) {
    try {
      return reader.get();
    } catch (DamagedFileException e) {
      return new Unreadable<>(e.damage());
    }
  }

  /** Whatever did decode, whole or not. */
  default Optional<T> decoded() {
    return switch (this) {
      case Whole<T> whole -> Optional.of(whole.value());
      case Partial<T> partial -> Optional.of(partial.value());
      case Unreadable<T> _ -> Optional.empty();
    };
  }

  default Optional<Damage> damage() {
    return switch (this) {
      case Whole<T> _ -> Optional.empty();
      case Partial<T> partial -> Optional.of(partial.cause());
      case Unreadable<T> unreadable -> Optional.of(unreadable.cause());
    };
  }

  /** The whole value, or a refusal that names the file. */
  default T orRefuse() {
    if (this instanceof Whole<T> whole) {
      return whole.value();
    }
    throw damage().orElseThrow().exception();
  }

  default <R> Reading<R> map(Function<T, R> mapping) {
    return switch (this) {
      case Whole<T> whole -> new Whole<>(mapping.apply(whole.value()));
      case Partial<T> partial -> new Partial<>(mapping.apply(partial.value()), partial.cause());
      case Unreadable<T> unreadable -> new Unreadable<>(unreadable.cause());
    };
  }
}
