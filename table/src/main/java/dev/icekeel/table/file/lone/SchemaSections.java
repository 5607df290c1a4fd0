package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.Transform;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Schema;

/** Iceberg schemas and partition specs as tables. */
final class SchemaSections {
  private SchemaSections() {}

  static Section columns(Optional<Schema> schema) {
    return Section.of("Columns", schema.map(Column::allOf).orElse(List.of()))
        .column("Column", column -> words(column.name()))
        .column("Field id", column -> exact(column.id()))
        .column("Type", column -> code(column.typeText()))
        .column("Required", column -> new DescriptionCell.Flag(column.field().isRequired()))
        .column("Comment", column -> words(Optional.ofNullable(column.field().doc())))
        .build();
  }

  static Section partitionFields(Optional<PartitionSpec> spec, Schemas schemas) {
    return Section.of("Partition fields", spec.map(PartitionSpec::fields).orElse(List.of()))
        .column("Name", field -> words(field.name()))
        .column("Field id", field -> exact(field.id()))
        .column("Transform", field -> call(field.transform(), field.sourceIds(), schemas))
        .build();
  }

  static DescriptionCell call(Transform transform, List<Integer> sourceIds, Schemas schemas) {
    return code(transform.call(schemas.namesOf(sourceIds)));
  }
}
