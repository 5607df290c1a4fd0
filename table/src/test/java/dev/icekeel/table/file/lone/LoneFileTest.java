package dev.icekeel.table.file.lone;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.MemoryFile;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoneFileTest {
  private static final int VARIATIONS = 150;
  private static final Map<FileKind, MemoryFile> FILES = new EnumMap<>(FileKind.class);
  private static MemoryFile avroStatistics;

  @BeforeAll
  static void write(@TempDir Path folder) {
    TestTable table = create(folder.resolve("a"), "parquet");
    List<Row> rows = List.of(row(1, "2026-04-01", List.of("x")), row(2, "2026-04-02", List.of()));
    table.append(rows).format(FileFormat.ORC).append(rows).format(FileFormat.AVRO).append(rows);
    table.deletePositions(where("id", 1)).analyze();
    var snapshot = table.iceberg().currentSnapshot();
    Map.of(
            FileKind.TABLE_METADATA, table.metadataFile().toString(),
            FileKind.MANIFEST_LIST, snapshot.manifestListLocation(),
            FileKind.MANIFEST, snapshot.dataManifests(table.iceberg().io()).getLast().path(),
            FileKind.PARQUET, table.dataFiles().get(0).location(),
            FileKind.ORC, table.dataFiles().get(1).location(),
            FileKind.AVRO, table.dataFiles().get(2).location(),
            FileKind.PUFFIN, table.deleteFiles().getFirst().location(),
            FileKind.PARTITION_STATISTICS,
                table.iceberg().partitionStatisticsFiles().getFirst().path())
        .forEach((kind, path) -> FILES.put(kind, nameless(table.pathOf(path))));
    TestTable other = create(folder.resolve("b"), "avro").append(rows).analyze();
    avroStatistics =
        nameless(other.pathOf(other.iceberg().partitionStatisticsFiles().getFirst().path()));
  }

  @Test
  void recognisesEachKindByItsContentAndAccountsForItsBytes() {
    FILES.forEach(
        (kind, file) -> {
          LoneFile lone = LoneFile.read(file, Progress.NONE);
          assertThat(lone.kind()).isEqualTo(kind);
          assertThat(lone.problems()).isEmpty();
          assertThat(FileLayout.of(file, Progress.NONE))
              .map(FilePart::role)
              .doesNotContain(FilePart.Role.UNACCOUNTED);
        });
  }

  @Test
  void readsPartitionStatisticsInParquetAndAvro() {
    assertThat(textOf(FILES.get(FileKind.PARTITION_STATISTICS)))
        .containsSubsequence("day_month=675", "0", "6", "3");
    assertThat(textOf(avroStatistics)).containsSubsequence("day_month=675", "0", "2", "1");
  }

  @Test
  void decodesAManifestByItsOwnHeader() {
    assertThat(textOf(FILES.get(FileKind.MANIFEST)))
        .containsSubsequence(
            "added", "day_month=2026-04", "inherited", "day", "2026-04-01", "2026-04-02");
  }

  @Test
  void saysWhatADeleteFileDeletes(@TempDir Path folder) {
    for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.AVRO)) {
      TestTable table =
          TestTable.in(folder.resolve(format.name()))
              .schema("id long, day date, at timestamptz")
              .create()
              .format(format)
              .append(row(1, null, null), row(2, null, null), row(3, null, null))
              .deletePositions(where("id", 2).or(where("id", 3)));
      MemoryFile positions = nameless(table.pathOf(table.deleteFiles().getFirst().location()));
      table.deleteEqual(
          List.of("day", "at"), row("1969-12-31", null), row(null, "2026-01-01T00:00:00Z"));
      String equality =
          table.deleteFiles().stream()
              .filter(file -> file.equalityFieldIds() != null)
              .findFirst()
              .orElseThrow()
              .location();

      assertThat(textOf(positions))
          .startsWith("0", "2", table.dataFiles().getFirst().location(), "1", "2", "2");
      assertThat(textOf(nameless(table.pathOf(equality))))
          .startsWith("day=1969-12-31, at=null", "day=null, at=2026-01-01 00:00:00 UTC");
      var random = new Random(11);
      IntStream.range(0, VARIATIONS / 3).forEach(_ -> textOf(vary(positions, random)));
    }
  }

  @Test
  void findsTheFieldsOfAJsonFile() {
    var file = new MemoryFile("m", "{\"a\": \"é\", \"list\": [1, 2]}".getBytes(UTF_8));

    assertThat(FileLayout.of(file, Progress.NONE).getFirst().children())
        .map(FilePart::range)
        .containsExactly(new ByteRange(1, 9), new ByteRange(12, 14));
  }

  @Test
  void explainsWhatIsNoKnownFile() {
    assertThat(problemsOf("")).map(Damage::detail).containsExactly("is empty");
    assertThat(problemsOf("id,town").getFirst().detail())
        .endsWith("it starts with 69 64 2c 74 6f 77 6e");
    assertThat(problemsOf("AGS1....")).map(Damage::kind).containsExactly(Damage.Kind.ENCRYPTED);
  }

  @Test
  void neverTakesACutFileForAWholeOne() {
    FILES.forEach(
        (kind, file) -> {
          for (int lost : List.of(1, 5, 17, (int) file.length() / 3)) {
            LoneFile lone = LoneFile.read(file.cutTo((int) file.length() - lost), Progress.NONE);
            assertThat(lone.problems()).as("%s less %s bytes", kind, lost).isNotEmpty();
          }
        });
  }

  @Test
  void survivesBytesThatAreCutFlippedOrRemoved() {
    var random = new Random(7);
    for (MemoryFile file :
        Stream.concat(FILES.values().stream(), Stream.of(avroStatistics)).toList()) {
      for (int round = 0; round < VARIATIONS; round++) {
        MemoryFile broken = vary(file, random);
        textOf(broken);
        long covered =
            FileLayout.of(broken, Progress.NONE).stream()
                .mapToLong(part -> part.range().length())
                .sum();
        assertThat(covered).isGreaterThanOrEqualTo(broken.length());
      }
    }
  }

  private static MemoryFile vary(MemoryFile file, Random random) {
    int at = random.nextInt((int) file.length() - 5);
    return switch (random.nextInt(6)) {
      case 0 -> file.cutTo(at);
      case 1 -> file.without(at, at + random.nextInt(1, 5));
      case 2 -> file.with(at, 0xfe, 0xff, 0xff, 0xff, 0x07);
      case 3 -> file.with(at, random.nextInt(256));
      default -> file.with(at, file.bytes()[at] ^ (1 << random.nextInt(8)));
    };
  }

  private static List<Damage> problemsOf(String content) {
    return LoneFile.read(new MemoryFile("file", content.getBytes(UTF_8)), Progress.NONE).problems();
  }

  private static List<String> textOf(StoredFile file) {
    return LoneFile.read(file, Progress.NONE).contents().describe().sections().stream()
        .flatMap(LoneFileTest::textOf)
        .toList();
  }

  private static Stream<String> textOf(Section section) {
    return section.rows().stream()
        .flatMap(
            row ->
                Stream.concat(
                    row.cells().stream().map(DescriptionCell::text),
                    row.details().get().stream().flatMap(LoneFileTest::textOf)));
  }

  private static TestTable create(Path folder, String format) {
    return TestTable.in(folder)
        .schema("id long, day date, tags list<string>")
        .partitionBy("month(day)")
        .formatVersion(3)
        .property("write.format.default", format)
        .create();
  }

  private static MemoryFile nameless(Path file) {
    return new MemoryFile("download", MemoryFile.of(file).bytes());
  }
}
