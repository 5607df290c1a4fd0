package dev.icekeel.query.scan;

import dev.icekeel.query.file.PerFile;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.metadata.PartitionColumns;
import dev.icekeel.table.metadata.PartitionField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** The columns that say where a row is and where it came from. */
public enum MetadataColumn {
  FILE(MetadataColumns.FILE_PATH),
  POSITION(MetadataColumns.ROW_POSITION),
  SPEC_ID(MetadataColumns.SPEC_ID),
  PARTITION(
      Types.NestedField.optional(
          MetadataColumns.PARTITION_COLUMN_ID, "_partition", Types.UnknownType.get())),
  ROW_ID(MetadataColumns.ROW_ID),
  LAST_UPDATED(MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER),
  /** The path of a delete file that removes the row, where deletes are only marked. */
  DELETED_BY(
      Types.NestedField.optional(
          MetadataColumns.IS_DELETED.fieldId(), "_deleted_by", Types.StringType.get()));

  /** Partition field ids can equal the ids of a wide table's columns, so they are moved up. */
  private static final int FIRST_PARTITION_ID = 2_000_000_000;

  @SuppressWarnings("ImmutableEnumChecker") // Iceberg's fields are immutable, but not marked so.
  private final Types.NestedField field;

  MetadataColumn(Types.NestedField field) {
    this.field = field.asOptional();
  }

  static Optional<MetadataColumn> withId(int fieldId) {
    return Arrays.stream(values()).filter(column -> column.id() == fieldId).findFirst();
  }

  int id() {
    return field.fieldId();
  }

  public Types.NestedField field(TableState state) {
    List<PartitionField> parts = this == PARTITION ? partitionFields(state) : List.of();
    if (parts.isEmpty()) {
      return field;
    }
    List<String> names = Sql.distinct(parts.stream().map(PartitionField::name).toList(), Sql::fold);
    return Types.NestedField.optional(
        id(),
        field.name(),
        Types.StructType.of(
            IntStream.range(0, parts.size())
                .mapToObj(
                    i ->
                        Types.NestedField.optional(
                            FIRST_PARTITION_ID + i,
                            names.get(i),
                            parts.get(i).resultType().orElseThrow()))
                .toList()));
  }

  static List<PartitionField> partitionFields(TableState state) {
    return PartitionColumns.of(state.table().metadata(), state.schema());
  }

  /** What the table's rows have beside their columns. */
  static List<Types.NestedField> ofLiveRows(TableState state) {
    return EnumSet.complementOf(EnumSet.of(DELETED_BY)).stream()
        .map(column -> column.field(state))
        .toList();
  }

  /** An expression for the partition of each row's file. */
  static <F> String partition(
      TableState state,
      Types.StructType type,
      PerFile<F> perFile,
      Function<F, ContentFile> entryOf) {
    List<String> values = new ArrayList<>();
    for (PartitionField field : partitionFields(state)) {
      Type fieldType = field.resultType().orElseThrow();
      values.add(perFile.value(fieldType, file -> entryOf.apply(file).partition().valueOf(field)));
    }
    return Sql.struct(type, values);
  }
}
