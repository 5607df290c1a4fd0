package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.result.CsvRows;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewTypesTest {
  private static final String POINT = "0101000000000000000000f03f0000000000000040";

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          PARQUET; geometry; WKB; POINT (1 2)
          PARQUET; geometry(srid:3857); WKB; POINT (1 2)
          PARQUET; geography; WKB; POINT (1 2)
          AVRO; geometry; WKB; POINT (1 2)
          PARQUET; unknown; ; NULL
          AVRO; unknown; ; NULL
          ORC; unknown; ; NULL
          PARQUET; variant; {"a": [1, "b"]}; {"a": [1, "b"]}
          ORC; timestamptz_ns; 1969-01-01T00:00:00.000000001Z; 1969-01-01 00:00:00.000000001+00
          """)
  void aTypeOfVersion3IsReadStoredAndExported(
      FileFormat format, String type, String value, String text, @TempDir Path folder) {
    String stored = "WKB".equals(value) ? POINT : value;
    TestTable table =
        TestTable.in(folder.resolve("t"))
            .schema("v " + type + ", s struct<n int, v " + type + ">")
            .formatVersion(3)
            .create()
            .format(format)
            .append(row(stored, row(1, stored)));
    Path file = folder.resolve("out.parquet");

    try (QueryResult result = Queries.run(table, "SELECT v, s.v, (1, 2) FROM t")) {
      assertThat(Queries.lines(result.store(List.of(), Progress.NONE).rows(0, 1, Progress.NONE)))
          .singleElement()
          .asString()
          .startsWith(text + "|" + text + "|");
      result.export(new Export(file, false, CsvRows.Formulas.KEEP), List.of(), Progress.NONE);
    }
    assertThat(
            Queries.lines(
                Queries.SESSION.previewFile(
                    LocalFile.open(file), PreviewLimits.NONE, Progress.NONE)))
        .singleElement()
        .asString()
        .startsWith(text + "|" + text + "|");
  }

  @Test
  void aShreddedVariantIsPutTogetherAgain(@TempDir Path folder) {
    Path file = folder.resolve("shredded.parquet");
    try (QueryResult result =
        Queries.run("SELECT {'n': range, 's': 'x'}::VARIANT v FROM range(2)")) {
      result.export(new Export(file, false, CsvRows.Formulas.KEEP), List.of(), Progress.NONE);
    }

    assertThat(ParquetFooter.read(LocalFile.open(file)).orRefuse().columns())
        .anyMatch(column -> column.path().contains("typed_value"));
    assertThat(
            Queries.lines(
                Queries.SESSION.previewFile(
                    LocalFile.open(file), PreviewLimits.NONE, Progress.NONE)))
        .containsExactly("{\"n\": 0, \"s\": \"x\"}", "{\"n\": 1, \"s\": \"x\"}");
  }

  @Test
  void aStructWhoseFieldsWereAllDroppedIsEmpty(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, s struct<n int>")
            .create()
            .append(row(1, row(1)), row(2, null))
            .alter(schema -> schema.deleteColumn("s.n"));

    assertThat(Queries.answer(table, "FROM t")).containsExactly("1|{}", "2|NULL");
  }
}
