package dev.icekeel.table.file.puffin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.MemoryFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeletionVectorTest {
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void createTable() {
    table = TestTable.in(folder).schema("id long").formatVersion(3).create();
  }

  @Test
  void readsThePositionsThatIcebergWrote() throws IOException {
    var random = new Random(3);
    for (int round = 0; round < 20; round++) {
      var positions = new TreeSet<Long>();
      for (int run = random.nextInt(1, 30); run > 0; run--) {
        long start = random.nextLong(1L << random.nextInt(4, 35));
        int step = random.nextInt(1, 4);
        LongStream.range(0, random.nextInt(1, 1 << random.nextInt(2, 14)))
            .forEach(i -> positions.add(start + i * step));
      }
      DeleteFile written = write(positions);

      DeletionVector vector = read(fileOf(written), written).orRefuse();

      assertThat(vector.positions().boxed().toList()).isEqualTo(List.copyOf(positions));
      assertThat(
              vector.runs().stream()
                  .flatMapToLong(run -> LongStream.rangeClosed(run.first(), run.last()))
                  .boxed()
                  .toList())
          .isEqualTo(List.copyOf(positions));
      assertThat(vector.cardinality()).isEqualTo(positions.size());
      assertThat(vector.last()).hasValue(positions.last());
      assertThat(positions.stream().allMatch(vector::contains)).isTrue();
      assertThat(vector.contains(positions.last() + 1)).isFalse();
    }
  }

  @Test
  void noticesAChangeToAnyByte() throws IOException {
    DeleteFile written = write(List.of(1L, 5L));
    MemoryFile file = fileOf(written);

    for (int at = 4; at < 4 + written.contentSizeInBytes(); at++) {
      assertThat(read(file.with(at, file.bytes()[at] ^ 1), written).damage()).isPresent();
    }
    assertThat(DeletionVector.read(file, 4, Long.MAX_VALUE).damage()).isPresent();
    assertThat(DeletionVector.read(file, -1, 20).damage()).isPresent();
  }

  @Test
  void findsAVectorThatHasNoPuffinAroundIt() throws IOException {
    DeleteFile written = write(List.of(1L, 5L));
    int length = written.contentSizeInBytes().intValue();
    MemoryFile bare = fileOf(written).without(0, 4).cutTo(length);

    Reading<PuffinFile> reading = PuffinFile.read(bare);

    assertThat(reading.damage().orElseThrow().detail()).contains("bare deletion vector");
    assertThat(reading.decoded().orElseThrow().blobs())
        .map(Blob::range)
        .containsExactly(new ByteRange(0, length));
    assertThat(DeletionVector.read(bare, 0, length).orRefuse().positions()).containsExactly(1L, 5L);
  }

  private DeleteFile write(Collection<Long> positions) throws IOException {
    var files = OutputFileFactory.builderFor(table.iceberg(), 1, 1).format(FileFormat.PUFFIN);
    var writer = new BaseDVFileWriter(files.build(), _ -> null);
    try (writer) {
      positions.forEach(at -> writer.delete("a.parquet", at, PartitionSpec.unpartitioned(), null));
    }
    return writer.result().deleteFiles().getFirst();
  }

  private MemoryFile fileOf(DeleteFile written) {
    return MemoryFile.of(table.pathOf(written.location()));
  }

  private static Reading<DeletionVector> read(StoredFile file, DeleteFile written) {
    return DeletionVector.read(file, written.contentOffset(), written.contentSizeInBytes());
  }
}
