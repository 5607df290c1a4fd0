package dev.icekeel.table.file.lone;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A titled table of a {@link Description}. Its rows are worked out as they are asked for. */
public record Section(String title, List<String> headings, List<Row> rows) {
  private static final int SAMPLED_ROWS = 200;

  /** The details are what belongs under the row, such as a row group's chunks. */
  public record Row(List<DescriptionCell> cells, Supplier<Optional<Section>> details) {}

  static <T> Builder<T> of(String title, List<T> items) {
    return new Builder<>(title, items);
  }

  public static Section ofProperties(String title, Map<String, String> properties) {
    return of(title, List.copyOf(properties.entrySet()))
        .column("Key", pair -> DescriptionCells.code(pair.getKey()))
        .column("Value", pair -> DescriptionCells.code(pair.getValue()))
        .build();
  }

  /** The first rows, from which to judge a column's width and alignment. */
  public List<Row> sample() {
    return List.copyOf(rows.subList(0, Math.min(rows.size(), SAMPLED_ROWS)));
  }

  public boolean isNumeric(int column) {
    return sample().stream().anyMatch(row -> row.cells.get(column).magnitude().isPresent());
  }

  /** The columns worth room: all, or where the sample is every row, those that hold something. */
  public List<Integer> filledColumns() {
    List<Row> sample = sample();
    return IntStream.range(0, headings.size())
        .filter(
            column ->
                sample.size() < rows.size()
                    || sample.stream().anyMatch(row -> !row.cells.get(column).text().isEmpty()))
        .boxed()
        .toList();
  }

  static final class Builder<T> {
    private final String title;
    private final List<T> items;
    private final List<String> headings = new ArrayList<>();
    private final List<BiFunction<T, Integer, DescriptionCell>> columns = new ArrayList<>();
    private Function<T, Optional<Section>> details = _ -> Optional.empty();

    private Builder(String title, List<T> items) {
      this.title = title;
      this.items = items;
    }

    /** A column that counts the rows from 0. */
    Builder<T> numbered(String heading) {
      headings.add(heading);
      columns.add((_, index) -> DescriptionCells.exact(index));
      return this;
    }

    Builder<T> column(String heading, Function<T, DescriptionCell> cell) {
      headings.add(heading);
      columns.add((item, _) -> cell.apply(item));
      return this;
    }

    Builder<T> details(Function<T, Section> section) {
      details = item -> Optional.of(section.apply(item)).filter(inner -> !inner.rows.isEmpty());
      return this;
    }

    Section build() {
      return new Section(
          title,
          List.copyOf(headings),
          new AbstractList<>() {
            @Override
            public Row get(int index) {
              T item = items.get(index);
              return new Row(
                  columns.stream().map(column -> column.apply(item, index)).toList(),
                  () -> details.apply(item));
            }

            @Override
            public int size() {
              return items.size();
            }
          });
    }
  }
}
