package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.size;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.avro.AvroContainer;
import dev.icekeel.table.avro.AvroSchemas;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.rows.RowFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/** Tells the kinds of Avro file apart by their schema, and describes those that hold rows. */
final class AvroFiles {
  private AvroFiles() {}

  static LoneFile read(StoredFile file, RowContent.Reach reach) {
    Reading<AvroContainer> reading = AvroContainer.read(file);
    if (reading.decoded().isEmpty()) {
      return LoneFile.unreadable(file, FileKind.AVRO, reading.damage().orElseThrow());
    }
    Reading<Schema> parsed = schemaOf(file, reading.decoded().orElseThrow());
    List<AvroField> fields = parsed.decoded().map(AvroField::allOf).orElse(List.of());
    List<String> names = fields.stream().map(AvroField::path).toList();
    if (names.containsAll(List.of("manifest_path", "manifest_length"))) {
      return LoneFile.described(
          file,
          FileKind.MANIFEST_LIST,
          ManifestList.read(file).map(ManifestListSections::describe));
    }
    if (names.containsAll(List.of("status", "data_file.file_path"))) {
      return LoneFile.described(
          file, FileKind.MANIFEST, Manifest.readAlone(file).map(ManifestSections::describe));
    }
    LoneFile structure =
        LoneFile.described(file, FileKind.AVRO, reading.map(avro -> describe(avro, fields)))
            .with(parsed.damage().stream());
    if (!structure.problems().isEmpty()) {
      return structure;
    }
    AvroContainer container = reading.orRefuse();
    // A valid schema that is no tree of columns, such as a recursive one, has only a structure.
    Optional<RowFile> rows = Reading.of(() -> RowFile.of(file, container)).decoded();
    return rows.isEmpty()
        ? structure
        : new RowContent(structure, rows.get(), container.header()).read(reach);
  }

  /** The header without the Avro schema, which is long and is shown in other ways. */
  static Section header(Map<String, String> header) {
    Map<String, String> rest = new LinkedHashMap<>(header);
    rest.remove("avro.schema");
    return Section.ofProperties("Header", rest);
  }

  private static Reading<Schema> schemaOf(StoredFile file, AvroContainer avro) {
    return Reading.of(() -> AvroSchemas.parse(file.path(), avro.schemaJson()));
  }

  private static Description describe(AvroContainer avro, List<AvroField> fields) {
    long rows =
        avro.blocks().stream()
            .filter(AvroContainer.Block::whole)
            .mapToLong(AvroContainer.Block::records)
            .sum();
    return new Description.Builder()
        .fact("Rows", count(rows))
        .fact("Codec", words(avro.codec()))
        .section(
            Section.of("Columns", fields)
                .column("Column", field -> words(field.path()))
                .column("Field id", field -> exact(field.id()))
                .column("Type", field -> code(field.type()))
                .column("Required", field -> new DescriptionCell.Flag(field.required()))
                .build())
        .section(
            Section.of("Blocks", avro.blocks())
                .numbered("Block")
                .column("Rows", block -> count(block.records()))
                .column("Offset", block -> exact(block.offset()))
                .column("Size", block -> size(block.dataLength()))
                .column("Whole", block -> new DescriptionCell.Flag(block.whole()))
                .build())
        .section(header(avro.header()))
        .build();
  }
}
