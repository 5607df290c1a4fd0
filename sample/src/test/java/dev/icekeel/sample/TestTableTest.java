package dev.icekeel.sample;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestTableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"2,PARQUET", "2,ORC", "2,AVRO", "3,PARQUET", "3,ORC", "3,AVRO"})
  void everyKindOfChangeGivesTheRowsItShould(int version, FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("id long not null, town string, ship struct<zip int>")
            .partitionBy("town")
            .identifiedBy("id")
            .formatVersion(version)
            .recordedAt("s3://bucket/t")
            .create()
            .format(format)
            .append(
                row(1, "Bern", row(3000)),
                row(2, "Bern"),
                row(3, "Graz"),
                row(4),
                row(5, "Bern"),
                row(6, "Graz"))
            .deletePositions(where("id", 2))
            .updateMergeOnRead(where("id", 5), r -> r.with("town", "Graz"))
            .deleteEqual(List.of("id"), row(3))
            .upsert(List.of(row(6, "Graz", row(8010))))
            .updateCopyOnWrite(where("id", 4), r -> r.with("town", "Linz"));
    List<Row> expected =
        List.of(
            row(1L, "Bern", row(3000)),
            row(4L, "Linz", null),
            row(5L, "Graz", null),
            row(6L, "Graz", row(8010)));

    assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(table.compact().analyze().rows()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(table.dataFiles()).hasSize(3);
    assertThat(table.deleteFiles()).isEmpty();
    assertThat(table.rowsAt(table.snapshotIds().getFirst())).hasSize(6);
  }

  @Test
  void commitsAreAMinuteApartAndARollbackIsLogged() {
    TestTable table =
        TestTable.in(folder).schema("id int").formatVersion(1).create().append(row(1));
    long first = table.snapshotId();
    table
        .at("2026-02-01T00:00:00Z")
        .append(row(2))
        .rollbackTo(first)
        .tag("one")
        .onBranch("audit")
        .append(row(3));

    assertThat(table.iceberg().history())
        .extracting(entry -> Instant.ofEpochMilli(entry.timestampMillis()).toString())
        .containsExactly("2026-01-01T00:01:00Z", "2026-02-01T00:00:00Z", "2026-02-01T00:01:00Z");
    assertThat(table.rows()).containsExactlyInAnyOrder(row(1), row(3));
    assertThat(table.onBranch("main").rows()).containsExactly(row(1));
    assertThat(table.metadataFile()).exists();
  }

  @Test
  void rowGroupsCloseOnRequest() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .create()
            .rowsPerGroup(10)
            .append(IntStream.range(0, 30).mapToObj(id -> row(id)).toList());

    assertThat(table.dataFiles().getFirst().splitOffsets()).hasSize(3);
  }

  @Test
  void textFitsColumnsOfOtherTypes() {
    TestTable table =
        TestTable.in(folder)
            .schema(
                "\"a \"\"b\" decimal(9, 2), at timestamptz, f fixed[2], m map<string, list<date>>")
            .partitionBy("day(at)")
            .create()
            .append(row("1.5", "1969-12-31 23:00", "cafe", Map.of("k", List.of("2026-01-02"))));

    assertThat(table.rows())
        .containsExactly(
            row(
                new BigDecimal("1.50"),
                OffsetDateTime.parse("1969-12-31T23:00Z"),
                ByteBuffer.wrap(HexFormat.of().parseHex("cafe")),
                Map.of("k", List.of(LocalDate.of(2026, 1, 2)))));
    assertThat(table.iceberg().schema().columns().getFirst().name()).isEqualTo("a \"b");
  }
}
