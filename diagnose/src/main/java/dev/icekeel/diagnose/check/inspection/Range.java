package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Message;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.Optional;

/** The least and the greatest of some values, either of which may be unknown. */
public record Range(Optional<Value> lower, Optional<Value> upper) {
  public static final Range UNKNOWN = new Range(Optional.empty(), Optional.empty());

  public boolean isInverted() {
    return lower.isPresent() && upper.isPresent() && isBelow(upper.get(), lower.get());
  }

  public boolean excludes(Value value) {
    return lower.filter(bound -> isBelow(value, bound)).isPresent()
        || upper.filter(bound -> isBelow(bound, value)).isPresent();
  }

  /** As in "3 to 17". */
  public Message.Data quoted() {
    return new Message.Data(
        lower.map(Value::text).orElse("(none)") + " to " + upper.map(Value::text).orElse("(none)"));
  }

  /** False where there is no agreed order: Iceberg Java sorts UUIDs as signed, others as bytes. */
  public static boolean isBelow(Value one, Value other) {
    return !(one instanceof Value.Uuid)
        && SqlOrder.comparable(one, other)
        && SqlOrder.compare(one, other) < 0;
  }
}
