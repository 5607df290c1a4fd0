package dev.icekeel.table.file.parquet;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.MemoryFile;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFooterTest {
  private static DataFile recorded;
  private static MemoryFile file;

  @BeforeAll
  static void write(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder)
            .schema("id long not null, price decimal(9,2), tags list<string>, seen timestamptz")
            .create()
            .rowsPerGroup(100)
            .append(
                IntStream.range(0, 250).mapToObj(i -> row(i, null, List.of("a"), null)).toList());
    recorded = table.dataFiles().getFirst();
    file = MemoryFile.of(table.pathOf(recorded.location()));
  }

  @Test
  void agreesWithWhatTheWriterRecorded() {
    ParquetFooter footer = ParquetFooter.read(file).orRefuse();

    assertThat(footer.rows()).isEqualTo(250);
    assertThat(footer.rowGroups()).map(RowGroup::firstRow).containsExactly(0L, 100L, 200L);
    assertThat(footer.rowGroups())
        .map(group -> group.range().offset())
        .isEqualTo(recorded.splitOffsets());
    for (int i = 0; i < footer.columns().size(); i++) {
      assertThat(footer.chunksOf(i).stream().mapToLong(chunk -> chunk.range().length()).sum())
          .isEqualTo(recorded.columnSizes().get(footer.columns().get(i).id().orElseThrow()));
    }
    assertThat(footer.createdBy().orElseThrow()).startsWith("parquet-mr");
    assertThat(footer.keyValues()).containsKey("iceberg.schema");
  }

  @Test
  void keepsTheSchemaAsStored() {
    assertThat(ParquetFooter.read(file).orRefuse().schema().descendants())
        .map(
            f ->
                f.dottedPath()
                    + " "
                    + f.id().orElse(0)
                    + " "
                    + f.physicalText()
                    + " "
                    + f.logical().text())
        .containsExactly(
            "id 1 int64 ",
            "price 2 int32 decimal(9, 2)",
            "tags 3 group list",
            "tags.list 0 group ",
            "tags.list.element 5 byte_array string",
            "seen 4 int64 timestamp(micros, utc)");
  }

  @Test
  void accountsForEveryByte() {
    List<FilePart> layout = ParquetLayout.of(file, ParquetFooter.read(file).orRefuse());

    assertThat(layout.stream().mapToLong(part -> part.range().length()).sum())
        .isEqualTo(file.length());
    assertThat(layout).map(FilePart::role).doesNotContain(FilePart.Role.UNACCOUNTED);
    assertThat(FilePart.pathTo(layout, 4))
        .map(FilePart::name)
        .containsExactly("Row group 0", "id", "Data page", "Page header");
    assertThat(layout.get(1).children().get(2).children())
        .map(FilePart::detail)
        .containsExactly("1 value, plain_dictionary", "100 values, plain_dictionary");
  }

  @Test
  void saysWhyThereIsNoFooter() {
    assertThat(damageOf(file.cutTo(500)).detail()).contains("cut short");
    assertThat(damageOf(file.cutTo(0)).detail()).isEqualTo("is empty");
    assertThat(damageOf(file.cutTo(500).with(0, 'x')).detail()).contains("is not a Parquet file");
    assertThat(damageOf(file.with(-8, 255, 255, 255, 255)).detail()).contains("4294967295 bytes");
  }

  @Test
  void recognisesEncryption() {
    assertThat(damageOf(file.with(-1, 'E')).kind()).isEqualTo(Damage.Kind.ENCRYPTED);
    assertThat(damageOf(file.cutTo(500).with(0, 'A', 'G', 'S', '1')).kind())
        .isEqualTo(Damage.Kind.ENCRYPTED);
  }

  @Test
  void refusesAListOfTwoBillionColumnsWithoutAllocatingIt() {
    int start = (int) ParquetFooter.read(file).orRefuse().range().offset();

    assertThat(damageOf(file.with(start + 3, 0xfc, 0xf0, 0xff, 0xff, 0xff, 0x07)).detail())
        .contains("does not decode");
  }

  @Test
  void showsTheFooterOfAFileThatLostItsMiddle() {
    int footerStart = (int) ParquetFooter.read(file).orRefuse().range().offset();
    Reading<ParquetFooter> reading = ParquetFooter.read(file.without(100, footerStart));

    assertThat(reading.decoded().orElseThrow().rows()).isEqualTo(250);
    assertThat(reading.damage().orElseThrow().detail()).contains("its data ends at 100");
  }

  private static Damage damageOf(StoredFile broken) {
    return ParquetFooter.read(broken).damage().orElseThrow();
  }
}
