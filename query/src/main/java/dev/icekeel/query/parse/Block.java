package dev.icekeel.query.parse;

import dev.icekeel.query.sql.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One SELECT of a query, with what it says about the columns of its tables. */
public final class Block {
  /** A column's name with its qualifiers. */
  public record ColumnReference(List<String> path, Optional<Span> place) {}

  /**
   * A star that stands for columns.
   *
   * @param qualifier the alias before the star, or empty
   * @param place absent where the query starts with FROM and has no SELECT
   */
  public record Star(String qualifier, Optional<Span> place) {}

  private final @Nullable Block outer;
  private final List<ColumnReference> columns = new ArrayList<>();
  private final List<Star> stars = new ArrayList<>();
  private boolean joinsByCommonNames;

  Block(@Nullable Block outer) {
    this.outer = outer;
  }

  /** Those of its subqueries too, which may refer to its tables. */
  public List<ColumnReference> columns() {
    return columns;
  }

  public List<Star> stars() {
    return stars;
  }

  public boolean hasNaturalJoin() {
    return joinsByCommonNames;
  }

  void add(ColumnReference column) {
    columns.add(column);
    if (outer != null) {
      outer.add(column);
    }
  }

  void add(Star star) {
    stars.add(star);
  }

  void markNaturalJoin() {
    joinsByCommonNames = true;
  }
}
