package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.size;
import static dev.icekeel.table.file.lone.DescriptionCells.snapshot;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows of a partition statistics file. */
final class PartitionStatistics {
  private static final int MAX_ROWS = 2_000_000;

  private final Map<Integer, Transform> transforms = new HashMap<>();
  private final List<List<DescriptionCell>> rows = new ArrayList<>();
  private final List<FileColumn> fields;

  private PartitionStatistics(List<FileColumn> fields, List<PartitionSpec> specs) {
    this.fields = fields;
    specs.stream()
        .flatMap(spec -> spec.fields().stream())
        .filter(field -> field.transform().kind() != Transform.Kind.VOID)
        .forEach(field -> transforms.put(field.id(), field.transform()));
  }

  static boolean hasItsColumns(List<String> names) {
    return names.containsAll(
        List.of("partition", "spec_id", "data_record_count", "data_file_count"));
  }

  static LoneFile read(RowContent source, List<PartitionSpec> specs) {
    var statistics = new PartitionStatistics(source.file().columns(), specs);
    Optional<Damage> damage =
        source.forEach(source.file().positions(_ -> true), MAX_ROWS, statistics::add);
    return new LoneFile(
        source.file().stored(),
        FileKind.PARTITION_STATISTICS,
        new Contents.Described(statistics.describe()),
        damage.stream().toList());
  }

  private void add(List<?> row) {
    rows.add(
        IntStream.range(0, fields.size())
            .mapToObj(
                i -> meaning(fields.get(i), RowContent.cell(fields.get(i), row.get(i), _ -> true)))
            .toList());
  }

  private DescriptionCell meaning(FileColumn field, DescriptionCell stored) {
    return switch (stored) {
      case DescriptionCell.Pairs tuple -> partition(field, tuple);
      case DescriptionCell.Decoded(Value.Integral(long number)) ->
          switch (field.name()) {
            case "spec_id" -> exact(number);
            case "total_data_file_size_in_bytes" -> size(number);
            case "last_updated_at" -> new DescriptionCell.Time(Instant.ofEpochMilli(number));
            case "last_updated_snapshot_id" -> snapshot(number);
            default -> count(number);
          };
      case DescriptionCell.Absent _ -> DescriptionCell.Absent.NOTHING;
      default -> stored;
    };
  }

  private DescriptionCell partition(FileColumn struct, DescriptionCell.Pairs tuple) {
    Map<String, DescriptionCell> cells = new LinkedHashMap<>(tuple.cells());
    for (FileColumn field : struct.children()) {
      Transform transform = transforms.get(field.id().orElse(-1));
      if (transform != null
          && cells.get(field.name()) instanceof DescriptionCell.Decoded(Value value)) {
        cells.put(field.name(), DescriptionCells.words(transform.describe(value)));
      }
    }
    return new DescriptionCell.Pairs(cells);
  }

  private Description describe() {
    Section.Builder<List<DescriptionCell>> section = Section.of("Partitions", rows);
    IntStream.range(0, fields.size())
        .forEach(i -> section.column(heading(fields.get(i).name()), row -> row.get(i)));
    return new Description.Builder()
        .fact("Partition count", count(rows.size()))
        .section(section.build())
        .build();
  }

  private static String heading(String name) {
    return switch (name) {
      case "partition" -> "Partition";
      case "spec_id" -> "Spec";
      case "data_record_count" -> "Data rows";
      case "data_file_count" -> "Data files";
      case "total_data_file_size_in_bytes" -> "Data size";
      case "position_delete_record_count" -> "Position deletes";
      case "position_delete_file_count" -> "Position files";
      case "equality_delete_record_count" -> "Equality deletes";
      case "equality_delete_file_count" -> "Equality files";
      case "total_record_count" -> "Live rows";
      case "last_updated_at" -> "Last updated";
      case "last_updated_snapshot_id" -> "Last snapshot";
      case "dv_count" -> "Deletion vectors";
      default -> name;
    };
  }
}
