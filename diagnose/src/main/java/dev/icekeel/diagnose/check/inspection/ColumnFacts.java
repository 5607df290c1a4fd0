package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The extremes and counts that some rows have in one column, at any depth. */
public final class ColumnFacts {

  private final Column column;
  private @Nullable Value min;
  private @Nullable Value max;
  private long present;
  private long ownNulls;
  private long nans;
  private long invalid;
  private @Nullable Value firstInvalid;

  ColumnFacts(Column column) {
    this.column = column;
  }

  public Column column() {
    return column;
  }

  /** Leaves out NaNs and invalid values. */
  public Range range() {
    return new Range(Optional.ofNullable(min), Optional.ofNullable(max));
  }

  /** How many values are not null. */
  public long present() {
    return present;
  }

  /** The nulls whose struct, list or map is itself there. */
  public long ownNulls() {
    return ownNulls;
  }

  public long nans() {
    return nans;
  }

  /** How many values the column's type does not allow; for a map, how many keys are repeats. */
  public long invalid() {
    return invalid;
  }

  public Optional<Value> firstInvalid() {
    return Optional.ofNullable(firstInvalid);
  }

  void addNull() {
    ownNulls++;
  }

  /** Counts a value that has no order, such as a struct. */
  void addUnordered() {
    present++;
  }

  /** Notes a value that the type does not allow or, for a map, a key that it has twice. */
  void addInvalid(Value value) {
    if (invalid++ == 0) {
      firstInvalid = value;
    }
  }

  void add(Value value) {
    present++;
    if (SqlOrder.isNaN(value)) {
      nans++;
    } else {
      widen(value);
    }
  }

  /** Adds the facts of the rows that follow. */
  void add(ColumnFacts later) {
    present += later.present;
    ownNulls += later.ownNulls;
    nans += later.nans;
    invalid += later.invalid;
    if (firstInvalid == null) {
      firstInvalid = later.firstInvalid;
    }
    later.range().lower().ifPresent(this::widen);
    later.range().upper().ifPresent(this::widen);
  }

  private void widen(Value value) {
    if (min == null || max == null) {
      min = value;
      max = value;
    } else if (Range.isBelow(max, value)) {
      max = value;
    } else if (Range.isBelow(value, min)) {
      min = value;
    }
  }
}
