package dev.icekeel.diagnose.check.finding;

import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Quotation;
import java.util.List;
import java.util.Optional;

/** A sentence that knows which of its parts are the table's data, and is put together on demand. */
public final class Message {
  static final String HIDDEN = "(hidden)";

  private final String template;
  private final List<Object> parts;

  /** Text that quotes the table's data. */
  public record Data(String text) {}

  /** Each {} stands for a part. Values, bounds, partitions and {@link Data} count as data. */
  public Message(String template, Object... parts) {
    this.template = template;
    this.parts = List.of(parts);
  }

  public String text() {
    return fill(true);
  }

  public Message withoutData() {
    return new Message("{}", withoutData(fill(false)));
  }

  /** The text without what libraries said, and without the partition values in its paths. */
  public static String withoutData(String text) {
    return PartitionFolders.hideValues(Quotation.replaceAll(text, HIDDEN));
  }

  private String fill(boolean withData) {
    var text = new StringBuilder();
    int from = 0;
    for (Object part : parts) {
      int at = template.indexOf("{}", from);
      text.append(template, from, at)
          .append(dataOf(part).map(data -> withData ? data : HIDDEN).orElseGet(part::toString));
      from = at + 2;
    }
    return text.append(template, from, template.length()).toString();
  }

  private static Optional<String> dataOf(Object part) {
    return switch (part) {
      case Value.Text text -> Optional.of("'" + text.value() + "'");
      case Value value -> Optional.of(value.text());
      case Bound bound -> Optional.of(bound.text());
      case Partition partition ->
          Optional.of(partition.text().isEmpty() ? "(none)" : partition.text());
      case Data data -> Optional.of(data.text());
      default -> Optional.empty();
    };
  }

  @Override
  public String toString() {
    return text();
  }
}
