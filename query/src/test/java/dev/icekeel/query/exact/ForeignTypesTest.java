package dev.icekeel.query.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.orc.ORCSchemaUtil;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files whose writers stored a table's types in ways of their own. */
class ForeignTypesTest {
  @TempDir Path folder;

  private TestTable table(String schema) {
    return TestTable.in(folder).schema(schema).formatVersion(3).create();
  }

  @Test
  void narrowIntegersDoNotSetTheTypeOfOtherFiles() throws IOException {
    TestTable table = table("n int");
    new ForeignParquet("optional int32 n (INTEGER(8,true)) = 1;")
        .row(r -> r.add(0, -5))
        .appendTo(table);
    new ForeignParquet("optional int32 n = 1;").row(r -> r.add(0, 100_000)).appendTo(table);
    new ForeignParquet("optional int32 n (INTEGER(16,false)) = 1;")
        .row(r -> r.add(0, 65_535))
        .appendTo(table);

    assertThat(texts(table, "FROM t ORDER BY 1")).containsExactly("-5", "65535", "100000");
  }

  @Test
  void millisecondsDoNotRoundTheTimesOfOtherFiles() throws IOException {
    TestTable table = table("a timestamp, b time, c timestamptz");
    ForeignParquet millis =
        new ForeignParquet(
                "optional int64 a (TIMESTAMP(MILLIS,false)) = 1; optional int32 b (TIME(MILLIS,true)) = 2; optional int64 c (TIMESTAMP(MILLIS,true)) = 3;")
            .row(r -> r.append("a", 2L).append("b", 2).append("c", 2L));
    millis.appendTo(table);
    new ForeignParquet(
            "optional int64 a (TIMESTAMP(MICROS,false)) = 1; optional int64 b (TIME(MICROS,false)) = 2; optional int64 c (TIMESTAMP(MICROS,true)) = 3;")
        .row(r -> r.append("a", 1L).append("b", 1L).append("c", 1L))
        .appendTo(table);
    millis.appendTo(table);

    assertThat(
            texts(
                table,
                "SET TimeZone = 'Asia/Tokyo'",
                "SELECT DISTINCT a, b, epoch_us(c) FROM t ORDER BY 1"))
        .containsExactly(
            "1970-01-01 00:00:00.000001|00:00:00.000001|1",
            "1970-01-01 00:00:00.002|00:00:00.002|2000");
  }

  @Test
  void jsonAndEnumsAreText() throws IOException {
    TestTable table = table("s string");
    ForeignParquet json =
        new ForeignParquet("optional binary s (JSON) = 1;").row(r -> r.add(0, "{\"a\":  1}"));
    json.appendTo(table);
    new ForeignParquet("optional binary s (ENUM) = 1;").row(r -> r.add(0, "RED")).appendTo(table);
    json.appendTo(table);

    assertThat(texts(table, "SELECT DISTINCT s FROM t ORDER BY 1"))
        .containsExactly("RED", "{\"a\":  1}");
  }

  @Test
  void olderListsAndMapsAreRead() throws IOException {
    TestTable table =
        table(
            "a list<int>, b list<int>, c list<struct<x int>>, m map<string, int>, e list<list<int>>");
    new ForeignParquet(
            """
        repeated int32 a;
        optional group b (LIST) { repeated int32 array; }
        optional group c (LIST) { repeated group array { optional int32 x; } }
        optional group m (MAP) { repeated group map (MAP_KEY_VALUE) { required binary key (UTF8); optional int32 value; } }
        optional group e (LIST) { repeated group array (LIST) { repeated int32 array; } }
        """)
        .row(
            r -> {
              r.append("a", 1).append("a", 2);
              r.addGroup("b").append("array", 3);
              r.addGroup("c").addGroup("array").append("x", 4);
              r.addGroup("m").addGroup("map").append("key", "k").append("value", 5);
              r.addGroup("e").addGroup("array").append("array", 6);
            })
        .appendTo(table);

    assertThat(texts(table, "FROM t")).containsExactly("[1, 2]|[3]|[{\"x\": 4}]|{\"k\": 5}|[[6]]");
  }

  @Test
  void hivesBagsAndThriftsTuplesAreRead() throws IOException {
    TestTable table = table("a list<string>, c list<struct<x int>>, m map<string, int>");
    new ForeignParquet(
            """
        optional group a (LIST) { repeated group bag { optional binary array_element; } }
        optional group c (LIST) { repeated group c_tuple { optional int32 x; } }
        optional group m (MAP) { repeated group map { required binary key (UTF8); optional int32 value; } }
        """)
        .row(
            r -> {
              r.addGroup("a").addGroup("bag").append("array_element", "é");
              r.addGroup("c").addGroup("c_tuple").append("x", 4);
              r.addGroup("m").addGroup("map").append("key", "k").append("value", 5);
            })
        .appendTo(table);

    assertThat(texts(table, "FROM t")).containsExactly("[\"é\"]|[{\"x\": 4}]|{\"k\": 5}");
  }

  @Test
  void columnsMayBearTheNamesOfTheEnginesOwn() throws IOException {
    TestTable table = table("file_row_number long, file_index long");
    new ForeignParquet("optional int64 file_row_number = 1; optional int64 file_index = 2;")
        .row(r -> r.append("file_row_number", 7L).append("file_index", 8L))
        .appendTo(table);

    assertThat(texts(table, "SELECT *, _pos FROM t")).containsExactly("7|8|0");
  }

  @Test
  void otherWidthsOfUuidsDecimalsAndTimesAreRead() throws IOException {
    TestTable table = table("u uuid, d decimal(20,2), t time, n long");
    new ForeignParquet(
            "optional fixed_len_byte_array(16) u = 1; optional binary d (DECIMAL(9,2)) = 2; optional int64 t (TIME(NANOS,false)) = 3; optional int32 n (INTEGER(32,false)) = 4;")
        .row(
            r ->
                r.append(
                        "u",
                        Binary.fromConstantByteArray(
                            HexFormat.of().parseHex("f79c3e09677c4bbda4793f349cb785e7")))
                    .append("d", Binary.fromConstantByteArray(new byte[] {-1}))
                    .append("t", 1000L)
                    .append("n", -1))
        .appendTo(table);

    assertThat(texts(table, "FROM t"))
        .containsExactly("f79c3e09-677c-4bbd-a479-3f349cb785e7|-0.01|00:00:00.000001|4294967295");
  }

  @Test
  void aChangedByteInAPageIsRefusedByItsChecksum() throws IOException {
    TestTable table = table("s string, n int");
    new ForeignParquet("optional binary s (UTF8) = 1; optional int32 n = 2;")
        .row(r -> r.append("s", "Bern").append("n", 1))
        .appendTo(table);
    Path file = table.pathOf(table.dataFiles().getFirst().location());
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, java.nio.charset.StandardCharsets.ISO_8859_1).indexOf("Bern")] = 'K';
    Files.write(file, bytes);

    assertThatThrownBy(() -> texts(table, "SELECT s FROM t"))
        .hasMessageContainingAll("foreign-0.parquet", "checksum");
    assertThat(texts(table, "SELECT n FROM t")).containsExactly("1");
  }

  @Test
  void aColumnBeyondTheTablesIsIgnoredInAFileWithoutIds() throws IOException {
    TestTable table = table("n int");
    new ForeignParquet("optional int32 extra; optional int32 n;")
        .row(r -> r.append("extra", 9).append("n", 1))
        .appendTo(table);

    assertThat(texts(table, "FROM t")).containsExactly("1");
  }

  /** Runs the statements in a session of their own, and gives the rows of the last. */
  static List<String> texts(TestTable table, String... statements) {
    try (var session = new QuerySession();
        Source source =
            Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE)) {
      QueryScope scope = QueryScope.of(source.loadSelected(Progress.NONE).table().now());
      List<dev.icekeel.query.result.Row> rows = List.of();
      for (String sql : statements) {
        try (QueryResult result = session.run(sql, scope, QueryOptions.DEFAULT, Progress.NONE)) {
          rows = result.next(100, Progress.NONE);
        }
      }
      return rows.stream()
          .map(
              row ->
                  row.cells().stream()
                      .map(dev.icekeel.query.result.Cell::text)
                      .collect(Collectors.joining("|")))
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void orcCountsFrom1970WhicheverCalendarItsWriterNames(boolean proleptic) throws IOException {
    TestTable table = table("d date, t timestamp");
    TypeDescription schema = ORCSchemaUtil.convert(table.iceberg().schema());
    VectorizedRowBatch batch = schema.createRowBatch();
    var days = (DateColumnVector) batch.cols[0];
    var times = (TimestampColumnVector) batch.cols[1];
    days.setUsingProlepticCalendar(proleptic);
    times.setUsingProlepticCalendar(proleptic);
    times.setIsUTC(true);
    days.vector[0] = LocalDate.parse("0001-01-01").toEpochDay();
    times.time[0] = Instant.parse("1500-03-01T12:00:00Z").toEpochMilli();
    batch.size = 1;
    appendOrc(table, schema, batch, proleptic);

    assertThat(texts(table, "FROM t")).containsExactly("0001-01-01|1500-03-01 12:00:00");
  }

  @Test
  void orcValuesAreConvertedOrRefusedByFileAndColumn() throws IOException {
    TestTable table = table("day date, open date, narrow int, word string, clock time");
    TypeDescription schema =
        TypeDescription.fromString(
            "struct<day:int,open:date,narrow:bigint,word:string,clock:bigint>");
    for (int i = 0; i < schema.getChildren().size(); i++) {
      schema.getChildren().get(i).setAttribute("iceberg.id", Integer.toString(i + 1));
    }
    VectorizedRowBatch batch = schema.createRowBatch();
    ((LongColumnVector) batch.cols[0]).vector[0] = -1;
    ((LongColumnVector) batch.cols[1]).vector[0] = Integer.MAX_VALUE;
    ((LongColumnVector) batch.cols[2]).vector[0] = 1L << 40;
    ((BytesColumnVector) batch.cols[3]).setRef(0, new byte[] {'a', -22}, 0, 2);
    ((LongColumnVector) batch.cols[4]).vector[0] = -1;
    batch.size = 1;
    appendOrc(table, schema, batch, false);

    assertThat(texts(table, "SELECT day, open FROM t")).containsExactly("1969-12-31|infinity");
    for (String column : List.of("narrow", "word", "clock")) {
      assertThatThrownBy(() -> texts(table, "SELECT " + column + " FROM t"))
          .hasMessageContainingAll("foreign.orc", "column " + column);
    }
  }

  private static void appendOrc(
      TestTable table, TypeDescription schema, VectorizedRowBatch batch, boolean proleptic)
      throws IOException {
    String location = table.iceberg().location() + "/foreign.orc";
    Path file = table.pathOf(location);
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(new Configuration())
                .setSchema(schema)
                .useUTCTimestamp(true)
                .setProlepticGregorian(proleptic))) {
      writer.addRowBatch(batch);
    }
    table
        .iceberg()
        .newFastAppend()
        .appendFile(
            DataFiles.builder(table.iceberg().spec())
                .withPath(location)
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(1)
                .build())
        .commit();
  }
}
