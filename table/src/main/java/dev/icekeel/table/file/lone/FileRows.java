package dev.icekeel.table.file.lone;

import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Reads a file's rows by its own field ids, for the small kinds whose rows say what they are. ORC
 * is left out: its library can spin for minutes on a damaged stream, beyond the reach of Cancel.
 */
record FileRows(StoredFile file, FileFormat format, Supplier<Schema> schemaOfFile) {
  /** Leaves out lists and maps, which hold neither statistics nor the keys of deletes. */
  static FileRows ofParquet(StoredFile file, ParquetFooter footer) {
    return new FileRows(file, FileFormat.PARQUET, () -> new Schema(fieldsOf(footer.schema())));
  }

  static FileRows ofAvro(StoredFile file, org.apache.avro.Schema schema) {
    return new FileRows(file, FileFormat.AVRO, () -> AvroSchemaUtil.toIceberg(schema));
  }

  /** Visits the rows, each valid only during its visit, and returns what stopped it early. */
  Optional<Damage> forEach(long limit, BiConsumer<Types.StructType, StructLike> visitor) {
    try {
      Schema schema = schemaOfFile.get();
      var wrapper = new InternalRecordWrapper(schema.asStruct());
      try (CloseableIterable<Record> records =
          FormatModelRegistry.<Record, Schema>readBuilder(
                  format, Record.class, new StoredInput(file))
              .project(schema)
              .build()) {
        Iterator<Record> rows = records.iterator();
        for (long left = limit; rows.hasNext(); left--) {
          if (left == 0) {
            return Optional.of(
                Damage.unsupported(
                    file.path(),
                    "has more than the " + Quantities.count(limit, "row") + " that are shown"));
          }
          visitor.accept(schema.asStruct(), wrapper.wrap(rows.next()));
        }
      }
      return Optional.empty();
    } catch (CancellationException e) {
      throw e;
    } catch (DamagedFileException e) {
      return Optional.of(e.damage());
    } catch (IOException | RuntimeException e) {
      return Optional.of(
          Damage.corrupt(file.path(), "has rows that do not decode: " + Refusal.reasonOf(e)));
    }
  }

  static DescriptionCell cells(Types.StructType type, StructLike row) {
    Map<String, DescriptionCell> cells = new LinkedHashMap<>();
    for (int i = 0; i < type.fields().size(); i++) {
      cells.put(type.fields().get(i).name(), cell(type, row, i));
    }
    return new DescriptionCell.Pairs(cells);
  }

  /** A row's primitive or struct. */
  static DescriptionCell cell(Types.StructType type, StructLike row, int position) {
    Type fieldType = type.fields().get(position).type();
    Object stored = row.get(position, Object.class);
    if (stored == null) {
      return DescriptionCell.Absent.NULL;
    }
    if (stored instanceof StructLike struct) {
      return cells(fieldType.asStructType(), struct);
    }
    if (!fieldType.isPrimitiveType()) {
      return DescriptionCells.words("(not shown)");
    }
    Bytes bytes = Bytes.of(Conversions.toByteBuffer(fieldType, stored));
    return DescriptionCells.decoded(Bound.decode(fieldType, bytes).decoded());
  }

  private static List<Types.NestedField> fieldsOf(ParquetField group) {
    return group.children().stream()
        .filter(field -> field.orderedType().isPresent() || isStruct(field))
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

  private static boolean isStruct(ParquetField field) {
    return field.isGroup() && field.logical() == LogicalType.Plain.NONE;
  }
}
