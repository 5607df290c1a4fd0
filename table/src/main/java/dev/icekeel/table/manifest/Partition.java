package dev.icekeel.table.manifest;

import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A file's partition. Two are equal when the specification says so: the same spec and values.
 *
 * @param complete false if the spec is unknown or the manifest lacks one of its fields
 */
public record Partition(int specId, List<Item> items, boolean complete) {
  /** One field of the tuple; an empty value is null. */
  public record Item(PartitionField field, Optional<Value> value) {
    /** As in "2026-04" or "null". */
    public String text() {
      return value.map(field.transform()::describe).orElse("null");
    }
  }

  /** The item that stands for a column's own value, which a file need not repeat. */
  public Optional<Item> identityOf(int columnId) {
    return items.stream()
        .filter(
            item ->
                item.field().transform().kind() == Transform.Kind.IDENTITY
                    && item.field().hasSource(columnId))
        .findFirst();
  }

  /** The value of a field of any spec; empty if it is null or this spec lacks the field. */
  public Optional<Value> valueOf(PartitionField field) {
    return items.stream()
        .filter(item -> item.field().id() == field.id())
        .findFirst()
        .flatMap(Item::value);
  }

  /** As in "placed_month=2026-04, region=eu"; empty where there is no partition. */
  public String text() {
    return shown()
        .map(item -> item.field().name() + "=" + item.text())
        .collect(Collectors.joining(", "));
  }

  /** As in "2026-04 / eu". */
  public String briefText() {
    return shown().map(Item::text).collect(Collectors.joining(" / "));
  }

  private Stream<Item> shown() {
    return items.stream().filter(item -> item.field().transform().kind() != Transform.Kind.VOID);
  }
}
