package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Tables.object;
import static dev.icekeel.diagnose.check.finding.Depth.DATA;
import static dev.icekeel.diagnose.check.finding.Depth.FOOTERS;
import static dev.icekeel.sample.Row.row;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.types.Types;

/** Required fields inside optional structs, lists and maps. */
final class NestedCases extends RuleCases {
  private static final String FIELD = "/schemas/0/fields/0/type/fields/0";
  private static final String LIST = "/schemas/0/fields/1/type";
  private static final String MAP = "/schemas/0/fields/2/type";

  NestedCases() {
    for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.ORC, FileFormat.AVRO)) {
      error(
          "null-in-required",
          "a null in a struct, in " + format,
          DATA,
          folder -> tightened(folder, format, row(row(null, 1), null, null)));
      error(
          "null-in-required",
          "a null in a list, in " + format,
          DATA,
          folder -> tightened(folder, format, row(null, Arrays.asList(1, null), null)));
      error(
          "null-in-required",
          "a null in a map, in " + format,
          DATA,
          folder ->
              tightened(folder, format, row(null, null, Collections.singletonMap("k", null))));
      quiet(
          "null-in-required",
          "null and empty parents, in " + format,
          folder ->
              tightened(
                  folder,
                  format,
                  row(null, null, null),
                  row(row(1, null), List.of(), Map.of()),
                  row(null, List.of(1), Map.of("k", 1))));
    }
    error(
        "null-in-required",
        "a struct that lacks a required field",
        FOOTERS,
        dataFile(
            folder ->
                TestTable.in(folder)
                    .schema("place struct<x int>")
                    .create()
                    .append(row(row(1)))
                    .alter(
                        schema ->
                            schema
                                .allowIncompatibleChanges()
                                .addRequiredColumn("place", "y", Types.IntegerType.get())),
            (_, _) -> {}));
    quiet(
        "null-in-required",
        "a struct that was added with a required field",
        folder ->
            Tables.towns(folder)
                .alter(
                    schema ->
                        schema.addColumn(
                            "place",
                            Types.StructType.of(
                                Types.NestedField.required(1, "x", Types.IntegerType.get())))));
  }

  /** Writes the rows while every field is optional, and then requires the inner ones. */
  private static Path tightened(Path folder, FileFormat format, Row... rows) {
    TestTable table =
        TestTable.in(folder)
            .schema("place struct<x int, y int>, sizes list<int>, tags map<string, int>")
            .create()
            .format(format)
            .append(rows);
    Path file = table.pathOf(Tables.newest(table).location());
    Damage.to(table)
        .editMetadata(
            json -> {
              object(json, FIELD).put("required", true);
              object(json, LIST).put("element-required", true);
              object(json, MAP).put("value-required", true);
            });
    return file;
  }
}
