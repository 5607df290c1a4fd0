package dev.icekeel.query.metadata;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.MetadataTableUtils;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares every cell with Iceberg Java's metadata tables, which are the ones that Spark shows. */
class MetadataTablesTest {
  @TempDir static Path folder;
  private static QuerySession session;
  private static TestTable orders;

  @BeforeAll
  static void writeHistory() {
    session = new QuerySession();
    orders =
        TestTable.in(folder.resolve("orders"))
            .schema(
                "id int, placed timestamptz, price decimal(9,2), ship struct<town string, weight float>")
            .partitionBy("month(placed)")
            .create()
            .append(
                row(1, "2026-01-05T10:00:00Z", "1.50", row("Bern", 1.5f)),
                row(2, "2026-01-06T10:00:00Z", null, null),
                row(3, null, "-7.25", row(null, 2.5f)))
            .tag("first")
            .deletePositions(where("id", 2))
            .alter(
                schema ->
                    schema
                        .updateColumn("id", Types.LongType.get())
                        .renameColumn("ship.town", "city"))
            .repartition(spec -> spec.addField(Expressions.bucket("id", 2)))
            .upgradeTo(3)
            .append(
                row(4, "1969-12-31T23:00:00Z", "3.00", row("Graz", 0.5f)),
                row(5, "2026-02-01T00:00:00Z", "4.00", null))
            .deletePositions(where("id", 4))
            .deleteCopyOnWrite(where("id", 3))
            .deleteEqual(List.of("id"), row(5L));
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @ParameterizedTest
  @EnumSource(
      value = MetadataTableType.class,
      mode = EnumSource.Mode.EXCLUDE,
      names = "POSITION_DELETES")
  void equalsIcebergJavas(MetadataTableType type) throws IOException {
    TableScan scan =
        MetadataTableUtils.createMetadataTableInstance(orders.iceberg(), type).newScan();
    List<String> expected = new ArrayList<>();
    try (var tasks = scan.planFiles()) {
      for (FileScanTask task : tasks) {
        try (var rows = task.asDataTask().rows()) {
          rows.forEach(row -> expected.add(spell(scan.schema().asStruct(), row)));
        }
      }
    }
    try (QueryResult result = run(orders, "select * from \"t$" + type + "\"")) {
      assertThat(result.columns())
          .extracting(ResultColumn::name)
          .isEqualTo(scan.schema().columns().stream().map(Types.NestedField::name).toList());
      assertThat(rows(result)).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void positionDeletesListsDeleteFilesAndVectorsAlike() {
    var javas =
        MetadataTableUtils.createMetadataTableInstance(
            orders.iceberg(), MetadataTableType.POSITION_DELETES);
    try (QueryResult all = run(orders, "select * from \"t$position_deletes\"")) {
      assertThat(all.columns())
          .extracting(ResultColumn::name)
          .isEqualTo(javas.schema().columns().stream().map(Types.NestedField::name).toList());
      assertThat(rows(all)).hasSize(2);
    }
    assertThat(
            answer(
                orders,
                """
        select d.pos, d.spec_id, d.partition.placed_month, d.content_offset, f.record_count
        from "t$position_deletes" d join "t$data_files" f using (file_path) order by 2"""))
        .containsExactly("(1, 0, 672, null, 2)", "(0, 1, -1, 4, 1)");
    assertThat(
            answer(orders, "select count(*) from \"t$position_deletes\" AT (VERSION => 'first')"))
        .containsExactly("(0)");
  }

  @Test
  void anEarlierSnapshotBringsItsFilesAndItsColumnNames() {
    assertThat(
            answer(
                orders,
                "select count(*), max(readable_metrics.\"ship.town\".upper_bound) from \"t$files\" AT (VERSION => 'first')"))
        .containsExactly("(2, Bern)");
  }

  @Test
  void aLostManifestRefusesFilesButNotSnapshots() {
    TestTable table =
        TestTable.in(folder.resolve("lost"))
            .schema("id long")
            .property("owner", "it's me")
            .create()
            .append(row(1))
            .append(row(2));
    Path manifest = Damage.to(table).manifests().getFirst();
    Damage.delete(manifest);

    assertThatThrownBy(() -> answer(table, "select count(*) from \"t$files\""))
        .hasMessageContaining(manifest.getFileName().toString());
    assertThat(answer(table, "select count(*) from \"t$snapshots\"")).containsExactly("(2)");
    assertThat(answer(table, "select value from \"t$properties\" where key = 'owner'"))
        .containsExactly("(it's me)");
  }

  private static QueryResult run(TestTable table, String sql) {
    try (Source source =
        Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE)) {
      return session.run(
          sql,
          QueryScope.of(source.loadSelected(Progress.NONE).table().now()),
          QueryOptions.DEFAULT,
          Progress.NONE);
    }
  }

  private static List<String> answer(TestTable table, String sql) {
    try (QueryResult result = run(table, sql)) {
      return rows(result);
    }
  }

  private static List<String> rows(QueryResult result) {
    return result.next(1000, Progress.NONE).stream()
        .map(row -> joined(row.cells().stream().map(MetadataTablesTest::spell)))
        .toList();
  }

  private static String spell(Cell cell) {
    return switch (cell) {
      case Cell.Null _ -> "null";
      case Cell.Scalar(Cell.Kind kind, String text) ->
          kind == Cell.Kind.TEMPORAL
              ? OffsetDateTime.parse(text.replace(' ', 'T')).toInstant().toString()
              : text;
      case Cell.Struct struct ->
          joined(struct.fields().stream().map(field -> spell(field.value())));
      case Cell.ListOf list -> joined(list.elements().stream().map(MetadataTablesTest::spell));
      case Cell.MapOf map ->
          joined(
              map.entries().stream()
                  .map(entry -> spell(entry.key()) + "=" + spell(entry.value()))
                  .sorted());
    };
  }

  private static String spell(Type type, Object value) {
    return switch (value) {
      case null -> "null";
      case StructLike struct ->
          joined(
              IntStream.range(0, type.asStructType().fields().size())
                  .mapToObj(
                      i ->
                          spell(
                              type.asStructType().fields().get(i).type(),
                              struct.get(i, Object.class))));
      case List<?> list ->
          joined(list.stream().map(item -> spell(type.asListType().elementType(), item)));
      case Map<?, ?> map ->
          joined(
              map.entrySet().stream()
                  .map(
                      entry ->
                          entry.getKey()
                              + "="
                              + spell(type.asMapType().valueType(), entry.getValue()))
                  .sorted());
      case ByteBuffer bytes -> HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes));
      case Long micros when type.typeId() == Type.TypeID.TIMESTAMP ->
          Instant.ofEpochMilli(micros / 1000).toString();
      default -> value.toString();
    };
  }

  private static String joined(Stream<String> parts) {
    return parts.collect(Collectors.joining(", ", "(", ")"));
  }
}
