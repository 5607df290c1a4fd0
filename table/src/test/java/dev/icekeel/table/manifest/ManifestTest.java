package dev.icekeel.table.manifest;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.DecodedCache;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.Tables;
import dev.icekeel.table.avro.AvroContainer;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.scan.ScanPlan;
import dev.icekeel.table.scan.ScanTask;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Progress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void filesAndTheirDeletesAreWhatIcebergJavaPlans(long seed) throws IOException {
    assertPlansAsIcebergJava(RandomTable.write(folder, seed).table());
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 8, 17})
  void parquetManifestsGiveWhatIcebergJavaPlans(long seed) throws IOException {
    TestTable written = RandomTable.write(folder, seed, List.of(4)).table();
    assertThat(Damage.to(written).manifests())
        .allMatch(path -> path.toString().endsWith(".parquet"));
    assertPlansAsIcebergJava(written);
  }

  @Test
  void aFlippedByteInAParquetManifestIsNoticedOrChangesNoEntry() throws IOException {
    TestTable written =
        TestTable.in(folder)
            .recordedAt("s3://lake/t")
            .schema("id long")
            .formatVersion(4)
            .create()
            .append(row(7), row(9));
    Path manifest = Damage.to(written).manifests().getFirst();
    byte[] whole = Files.readAllBytes(manifest);
    long footer = ParquetFooter.read(LocalFile.open(manifest)).orRefuse().range().offset();
    var random = new Random(4);
    for (int round = 0; round < 150; round++) {
      int offset = random.nextInt((int) footer);
      Files.write(manifest, whole);
      Damage.flip(manifest, offset);
      if (firstManifest(written, new DecodedCache())
          instanceof Reading.Whole<Manifest>(Manifest read)) {
        assertThat(read.entries()).as("flip at %d", offset).hasSize(1);
        assertSame(read.entries().getFirst(), written.dataFiles().getFirst());
      }
    }
  }

  @Test
  void readsFixedPartitionValuesAsIcebergJavaWritesThem() throws IOException {
    TestTable written =
        TestTable.in(folder)
            .schema("id long, code fixed[3]")
            .partitionBy("code")
            .create()
            .append(row(1, new byte[] {1, 2, 3}), row(2, new byte[] {-1, 0, 9}));
    assertPlansAsIcebergJava(written);
    assertThat(firstManifest(written, new DecodedCache()).orRefuse().entries())
        .extracting(entry -> entry.file().partition().items().getFirst().value().orElseThrow())
        .containsExactlyInAnyOrder(
            new Value.Binary(Bytes.of(new byte[] {1, 2, 3}, 0, 3)),
            new Value.Binary(Bytes.of(new byte[] {-1, 0, 9}, 0, 3)));
  }

  private static void assertPlansAsIcebergJava(TestTable written) throws IOException {
    Table table = Tables.open(written);
    for (long id : written.snapshotIds()) {
      Map<String, ScanTask> ours =
          ScanPlan.of(table.at(new AsOf.SnapshotId(id)), Filter.none(), Progress.NONE)
              .tasks()
              .stream()
              .collect(Collectors.toMap(task -> task.data().file().path(), task -> task));
      try (var tasks =
          written.iceberg().newScan().useSnapshot(id).includeColumnStats().planFiles()) {
        for (FileScanTask task : tasks) {
          ScanTask found = ours.remove(task.file().location());
          assertSame(found.data(), task.file());
          // Java also drops equality deletes whose bounds miss the file.
          assertThat(found.deletes())
              .extracting(delete -> delete.file().path())
              .containsAll(task.deletes().stream().map(delete -> delete.location()).toList());
        }
      }
      assertThat(ours).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
  void everyCutIsNoticedUnderEveryCodec(String codec) throws IOException {
    TestTable written = threePartitions();
    Path manifest = Damage.to(written).manifests().getFirst();
    rewriteWithABlockPerEntry(manifest, CodecFactory.fromString(codec));
    byte[] whole = Files.readAllBytes(manifest);
    Damage.to(written)
        .editManifestList(
            list -> list.records().getFirst().put("manifest_length", (long) whole.length));
    assertThat(firstManifest(written, new DecodedCache()).orRefuse().entries())
        .extracting(entry -> entry.file().partition().text())
        .containsExactlyInAnyOrder("id=1", "id=2", "id=3");

    Table table = Tables.open(written);
    ManifestFile listed = table.now().manifestList().orRefuse().manifests().getFirst();
    for (int length = 0; length < whole.length; length += length < whole.length - 900 ? 97 : 1) {
      Files.write(manifest, Arrays.copyOf(whole, length));
      assertThat(table.manifest(listed).damage()).as("cut at %d", length).isPresent();
    }
  }

  @Test
  void aManifestListCutAfterItsHeaderIsNotAnEmptyTable() {
    TestTable written = threePartitions();
    Path list = Damage.to(written).manifestList();
    int header = (int) AvroContainer.read(LocalFile.open(list)).orRefuse().headerLength();
    Damage.editBytes(list, bytes -> Arrays.copyOf(bytes, header));

    assertThat(ScanPlan.of(Tables.open(written).now(), Filter.none(), Progress.NONE).damage())
        .singleElement()
        .matches(damage -> damage.message().contains("cut off"));
  }

  @Test
  void flippedBytesNeverCrashAReader() throws IOException {
    TestTable written = threePartitions();
    var random = new Random(3);
    for (Path file :
        List.of(Damage.to(written).manifests().getFirst(), Damage.to(written).manifestList())) {
      rewriteWithABlockPerEntry(file, CodecFactory.nullCodec());
      byte[] whole = Files.readAllBytes(file);
      for (int i = 0; i < 400; i++) {
        byte[] damaged = whole.clone();
        damaged[
                i % 2 == 0
                    ? random.nextInt(whole.length)
                    : whole.length - 1 - random.nextInt(200)] =
            (byte) random.nextInt();
        Files.write(file, damaged);
        TableState state = Tables.open(written).now();
        ScanPlan plan = ScanPlan.of(state, Filter.none(), Progress.NONE);
        plan.tasks()
            .forEach(
                task ->
                    ColumnStatistics.of(
                        task.data().file(), state.schema(), state.table().metadata().schemas()));
        assertThat(
                plan.tasks().size() == 3 || !plan.damage().isEmpty() || !plan.notices().isEmpty())
            .isTrue();
      }
      Files.write(file, whole);
    }
  }

  @Test
  void inheritedValuesAreMarked() {
    ManifestEntry entry =
        firstManifest(threePartitions(), new DecodedCache()).orRefuse().entries().get(2);

    assertThat(entry.dataSequenceNumber()).contains(new Inheritable(1, true));
    assertThat(entry.firstRowId()).contains(new Inheritable(2, true));
  }

  @Test
  void aRefreshSeesAnOverwrittenAndThenARestoredManifest() throws IOException {
    TestTable written = threePartitions();
    var cache = new DecodedCache();
    Path manifest = Damage.to(written).manifests().getFirst();
    byte[] whole = Files.readAllBytes(manifest);
    assertThat(firstManifest(written, cache).damage()).isEmpty();

    Damage.truncate(manifest, 1);
    assertThat(firstManifest(written, cache).damage()).isPresent();
    assertThat(firstManifest(written, cache).decoded().orElseThrow().entries()).hasSize(3);

    Files.write(manifest, whole);
    assertThat(firstManifest(written, cache).damage()).isEmpty();
  }

  private TestTable threePartitions() {
    return TestTable.in(folder)
        .schema("id long, name string")
        .partitionBy("id")
        .formatVersion(3)
        .create()
        .append(row(1, "a"), row(2, "b"), row(3, null));
  }

  private static Reading<Manifest> firstManifest(TestTable written, DecodedCache cache) {
    Table table = Tables.open(written, cache);
    return table.manifest(table.now().manifestList().orRefuse().manifests().getFirst());
  }

  private static void assertSame(ManifestEntry entry, DataFile expected) {
    ContentFile file = entry.file();
    assertThat(file.recordCount()).isEqualTo(expected.recordCount());
    assertThat(file.sizeInBytes()).isEqualTo(expected.fileSizeInBytes());
    assertThat(file.partition().specId()).isEqualTo(expected.specId());
    assertThat(file.counts(Metric.NULLS).orElse(null)).isEqualTo(expected.nullValueCounts());
    assertThat(file.counts(Metric.NANS).orElse(null)).isEqualTo(expected.nanValueCounts());
    assertThat(file.countSummary(Metric.NULLS))
        .hasToString(
            Objects.requireNonNullElse(expected.nullValueCounts(), Map.<Integer, Long>of())
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .summaryStatistics()
                .toString());
    assertThat(entry.dataSequenceNumber().orElseThrow().value())
        .isEqualTo(expected.dataSequenceNumber());
    assertThat(entry.firstRowId().map(Inheritable::value).orElse(null))
        .isEqualTo(expected.firstRowId());
    Objects.requireNonNullElse(expected.upperBounds(), Map.<Integer, ByteBuffer>of())
        .forEach((id, bound) -> assertThat(file.upperBound(id)).contains(Bytes.of(bound)));
  }

  private static void rewriteWithABlockPerEntry(Path file, CodecFactory codec) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var reader = new DataFileReader<GenericRecord>(file.toFile(), new GenericDatumReader<>());
        var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      writer.setCodec(codec).create(reader.getSchema(), bytes);
      for (GenericRecord record : reader) {
        writer.append(record);
        writer.sync();
      }
    }
    Files.write(file, bytes.toByteArray());
  }
}
