package dev.icekeel.table.file.parquet;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.MemoryFile;
import dev.icekeel.table.file.parquet.LogicalType.Unit;
import dev.icekeel.table.file.parquet.ParquetField.Physical;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnSummaryTest {
  @Test
  void decodesTheStatisticsOfEveryType(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder)
            .formatVersion(3)
            .schema(
                "b boolean, i int, f float, d decimal(9,2), wide decimal(30,1), day date, t time,"
                    + " at timestamptz, ns timestamp_ns, s string, u uuid, none long")
            .create()
            .rowsPerGroup(1)
            .append(
                row(
                    true,
                    7,
                    1.5f,
                    "12.30",
                    "-5.5",
                    "2026-01-02",
                    "23:00:00",
                    "2026-01-01T00:00:00Z",
                    "2026-01-01T00:00:00.000000001",
                    "Zürich",
                    "f0000000-0000-0000-0000-000000000000",
                    null),
                row(
                    false,
                    null,
                    -2f,
                    "-0.01",
                    "9.0",
                    "1969-12-31",
                    "01:00:00",
                    "1969-12-31T23:59:59Z",
                    "2026-01-01T00:00:00.000000002",
                    "Ägeri",
                    "10000000-0000-0000-0000-000000000000",
                    null));
    StoredFile file = MemoryFile.of(table.pathOf(table.dataFiles().getFirst().location()));

    assertThat(ColumnSummary.allOf(ParquetFooter.read(file).orRefuse()))
        .map(ColumnSummaryTest::text)
        .containsExactly(
            "false | true | 0",
            "7 | 7 | 1",
            "-2.0 | 1.5 | 0",
            "-0.01 | 12.30 | 0",
            "-5.5 | 9.0 | 0",
            "1969-12-31 | 2026-01-02 | 0",
            "01:00:00 | 23:00:00 | 0",
            "1969-12-31 23:59:59 UTC | 2026-01-01 00:00:00 UTC | 0",
            "2026-01-01 00:00:00.000000001 | 2026-01-01 00:00:00.000000002 | 0",
            "Zürich | Ägeri | 0",
            "10000000-0000-0000-0000-000000000000 | f0000000-0000-0000-0000-000000000000 | 0",
            "? | ? | 2");
  }

  @Test
  void decodesTypesThatIcebergDoesNotWrite() {
    assertThat(minimum(Physical.INT32, new LogicalType.Int(32, false), "ffffffff"))
        .isEqualTo("4294967295");
    assertThat(minimum(Physical.INT64, new LogicalType.Int(64, false), "ffffffffffffffff"))
        .isEqualTo("18446744073709551615");
    assertThat(
            minimum(
                Physical.INT64, new LogicalType.Timestamp(Unit.MILLIS, true), "e803000000000000"))
        .isEqualTo("1970-01-01 00:00:01 UTC");
  }

  @Test
  void leavesUnknownWhatBoundsNothing() {
    assertThat(minimum(Physical.FLOAT, LogicalType.Plain.NONE, "0000c07f")).isEqualTo("?");
    assertThat(minimum(Physical.INT96, LogicalType.Plain.NONE, "00".repeat(12))).isEqualTo("?");
    assertThat(minimum(Physical.INT32, LogicalType.Plain.NONE, "00")).isEqualTo("?");
  }

  @Test
  void knowsNoRangeWhenOneRowGroupIsSilent() {
    ParquetField column = column(Physical.INT32, LogicalType.Plain.NONE);
    var groups =
        List.of(group(column, statistics("01000000")), group(column, ChunkStatistics.UNKNOWN));
    var footer =
        new ParquetFooter(
            column, List.of(column), groups, 2, Optional.empty(), Map.of(), new ByteRange(0, 0));

    assertThat(text(ColumnSummary.allOf(footer).getFirst())).isEqualTo("? | ? | -1");
  }

  private static String minimum(Physical physical, LogicalType logical, String hex) {
    RowGroup group = group(column(physical, logical), statistics(hex));
    return ColumnSummary.allOf(group).getFirst().min().map(Value::text).orElse("?");
  }

  private static ParquetField column(Physical physical, LogicalType logical) {
    return new ParquetField(
        "c",
        List.of("c"),
        OptionalInt.empty(),
        ParquetField.Repetition.OPTIONAL,
        Optional.of(physical),
        0,
        logical,
        List.of());
  }

  private static ChunkStatistics statistics(String hex) {
    Optional<Bytes> bytes = Optional.of(Bytes.of(HexFormat.of().parseHex(hex)));
    return new ChunkStatistics(bytes, bytes, OptionalLong.of(0));
  }

  private static RowGroup group(ParquetField column, ChunkStatistics statistics) {
    return new RowGroup(
        0,
        1,
        List.of(
            new ColumnChunk(
                column, new ByteRange(4, 9), 9, 1, "zstd", List.of(), statistics, List.of())));
  }

  private static String text(ColumnSummary summary) {
    return String.join(
        " | ",
        summary.min().map(Value::text).orElse("?"),
        summary.max().map(Value::text).orElse("?"),
        Long.toString(summary.nulls().orElse(-1)));
  }
}
