package dev.icekeel.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row, or the value of a struct. Two rows are equal when their values are. A row that was read
 * from a table also knows its columns' names.
 */
public final class Row {
  private final List<String> names;
  private final List<@Nullable Object> values;

  Row(List<String> names, List<? extends @Nullable Object> values) {
    this.names = List.copyOf(names);
    this.values = Collections.unmodifiableList(new ArrayList<@Nullable Object>(values));
  }

  /**
   * A row with values in the schema's order; those left off the end are null. Any number fits a
   * numeric column, and text fits a decimal, date, time, timestamp, UUID or (as hex) binary one. A
   * struct is a row, a list a {@code List}, a map a {@code Map} and a variant JSON text.
   */
  public static Row row(@Nullable Object... values) {
    return of(Arrays.asList(values));
  }

  /** As {@link #row}, from a list. */
  public static Row of(List<? extends @Nullable Object> values) {
    return new Row(List.of(), values);
  }

  /** Matches the rows whose column prints as one of the values, so that 1 matches 1L. */
  public static Predicate<Row> where(String column, @Nullable Object... values) {
    Set<String> wanted = new HashSet<>();
    for (Object value : values) {
      wanted.add(String.valueOf(value));
    }
    return row -> wanted.contains(String.valueOf(row.get(column)));
  }

  public List<@Nullable Object> values() {
    return values;
  }

  public @Nullable Object get(String column) {
    return values.get(indexOf(column));
  }

  /** The value of a numeric column that is not null. */
  public long getLong(String column) {
    return ((Number) Objects.requireNonNull(get(column), column)).longValue();
  }

  /** A copy with one value changed. */
  public Row with(String column, @Nullable Object value) {
    List<@Nullable Object> changed = new ArrayList<>(values);
    changed.set(indexOf(column), value);
    return new Row(names, changed);
  }

  Row select(List<Integer> indexes) {
    List<@Nullable Object> selected = new ArrayList<>();
    indexes.forEach(index -> selected.add(index < values.size() ? values.get(index) : null));
    return of(selected);
  }

  private int indexOf(String column) {
    int index = names.indexOf(column);
    if (index < 0) {
      throw new IllegalArgumentException("No column '" + column + "' among " + names);
    }
    return index;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row && values.equals(row.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
  }
}
