package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.Cells.count;
import static dev.icekeel.table.file.lone.Cells.decoded;
import static dev.icekeel.table.file.lone.Cells.exact;
import static dev.icekeel.table.file.lone.Cells.size;
import static dev.icekeel.table.file.lone.Cells.snapshot;

import dev.icekeel.table.Refusal;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.InternalData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;

/** The rows of a partition statistics file, read by the file's own schema. */
final class PartitionStatistics {
  private static final int MAX_ROWS = 2_000_000;

  private final StoredFile file;
  private final Map<Integer, Transform> transforms = new HashMap<>();

  PartitionStatistics(StoredFile file, List<PartitionSpec> specs) {
    this.file = file;
    specs.stream()
        .flatMap(spec -> spec.fields().stream())
        .filter(field -> field.transform().kind() != Transform.Kind.VOID)
        .forEach(field -> transforms.put(field.id(), field.transform()));
  }

  static boolean hasItsColumns(List<String> names) {
    return names.containsAll(
        List.of("partition", "spec_id", "data_record_count", "data_file_count"));
  }

  Reading<Description> read(ParquetFooter footer) {
    return read(FileFormat.PARQUET, () -> new Schema(fieldsOf(footer.schema())));
  }

  Reading<Description> read(org.apache.avro.Schema schema) {
    return read(FileFormat.AVRO, () -> AvroSchemaUtil.toIceberg(schema));
  }

  private Reading<Description> read(FileFormat format, Supplier<Schema> schemaOfFile) {
    List<Types.NestedField> fields = List.of();
    List<List<Cell>> rows = new ArrayList<>();
    Damage damage;
    try {
      Schema schema = schemaOfFile.get();
      fields = schema.columns();
      try (CloseableIterable<StructLike> records =
          InternalData.read(format, new StoredInput(file)).project(schema).build()) {
        for (StructLike record : records) {
          if (rows.size() == MAX_ROWS) {
            throw Damage.unsupported(file.path(), "has more than the limit of 2 million partitions")
                .exception();
          }
          rows.add(cells(fields, record));
        }
      }
      return new Reading.Whole<>(describe(fields, rows));
    } catch (CancellationException e) {
      throw e;
    } catch (DamagedFileException e) {
      damage = e.damage();
    } catch (IOException | RuntimeException e) {
      damage = Damage.corrupt(file.path(), "has rows that do not decode: " + Refusal.reasonOf(e));
    }
    return new Reading.Partial<>(describe(fields, rows), damage);
  }

  private static List<Types.NestedField> fieldsOf(ParquetField group) {
    return group.children().stream()
        .filter(field -> field.isGroup() || field.orderedType().isPresent())
        .map(
            field ->
                Types.NestedField.optional(
                    field.id().orElseThrow(() -> new Refusal(field.name() + " has no field id")),
                    field.name(),
                    field.isGroup()
                        ? Types.StructType.of(fieldsOf(field))
                        : field.orderedType().orElseThrow()))
        .toList();
  }

  private List<Cell> cells(List<Types.NestedField> fields, StructLike record) {
    return IntStream.range(0, fields.size()).mapToObj(i -> cell(fields.get(i), record, i)).toList();
  }

  private Cell cell(Types.NestedField field, StructLike record, int position) {
    if (field.type() instanceof Types.StructType tuple) {
      return partition(tuple, record.get(position, StructLike.class));
    }
    Number number = record.get(position, Number.class);
    if (number == null) {
      return Cell.Absent.NOTHING;
    }
    return switch (field.name()) {
      case "spec_id" -> exact(number.longValue());
      case "total_data_file_size_in_bytes" -> size(number.longValue());
      case "last_updated_at" -> new Cell.Time(Instant.ofEpochMilli(number.longValue()));
      case "last_updated_snapshot_id" -> snapshot(number.longValue());
      default -> count(number.longValue());
    };
  }

  private Cell partition(Types.StructType type, StructLike tuple) {
    Map<String, Cell> cells = new LinkedHashMap<>();
    for (int i = 0; i < type.fields().size(); i++) {
      Types.NestedField field = type.fields().get(i);
      ByteBuffer bytes = Conversions.toByteBuffer(field.type(), tuple.get(i, Object.class));
      cells.put(field.name(), bytes == null ? Cell.Absent.NULL : value(field, Bytes.of(bytes)));
    }
    return new Cell.Pairs(cells);
  }

  private Cell value(Types.NestedField field, Bytes bytes) {
    Optional<Value> value = Bound.decode(field.type(), bytes).decoded();
    Transform transform = transforms.get(field.fieldId());
    return transform == null ? decoded(value) : Cells.words(value.map(transform::describe));
  }

  private static Description describe(List<Types.NestedField> fields, List<List<Cell>> rows) {
    Section.Builder<List<Cell>> section = Section.of("Partitions", rows);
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
