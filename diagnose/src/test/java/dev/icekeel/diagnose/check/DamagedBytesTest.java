package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Tables.towns;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedBytesTest {
  private static final int ROUNDS = Integer.getInteger("icekeel.rounds", 2);

  @TempDir Path folder;

  @Test
  void noCutFlippedOrDeletedByteInAnyKindOfFileStopsTheCheck() throws IOException {
    TestTable table =
        towns(folder)
            .deletePositions(where("id", 1))
            .deleteEqual(List.of("id"), row(4))
            .analyze()
            .format(FileFormat.ORC)
            .append(row(5, "Linz", "e"))
            .format(FileFormat.AVRO)
            .append(row(6, "Linz", "f"));
    damageEachFile(table, 1);
  }

  @Test
  void norDoesOneInADeletionVector() throws IOException {
    TestTable table = towns(folder, 3).deletePositions(where("id", 1, 3));
    damage(table, table.pathOf(table.deleteFiles().getFirst().location()), new Random(2));
  }

  private void damageEachFile(TestTable table, long seed) throws IOException {
    var random = new Random(seed);
    Damage layout = Damage.to(table);
    List<Path> files =
        new ArrayList<>(
            List.of(
                table.metadataFile(),
                layout.manifestList(),
                layout.manifests().getFirst(),
                layout.manifests().getLast(),
                table.pathOf(table.iceberg().statisticsFiles().getFirst().path()),
                table.pathOf(table.iceberg().partitionStatisticsFiles().getFirst().path())));
    table.dataFiles().stream().skip(1).forEach(file -> files.add(table.pathOf(file.location())));
    table.deleteFiles().forEach(file -> files.add(table.pathOf(file.location())));
    for (Path file : files) {
      damage(table, file, random);
    }
  }

  private static void damage(TestTable table, Path file, Random random) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    for (int round = 0; round < ROUNDS; round++) {
      int at = random.nextInt(whole.length);
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << random.nextInt(8));
      check(table, file, flipped, "a bit flipped at " + at);
      byte[] shortened =
          ByteBuffer.allocate(whole.length - 1)
              .put(whole, 0, at)
              .put(whole, at + 1, whole.length - at - 1)
              .array();
      check(table, file, shortened, "a byte deleted at " + at);
      assertThat(check(table, file, Arrays.copyOf(whole, at), "cut at " + at).findings())
          .extracting(Finding::file)
          .contains(file.toString());
    }
    Files.delete(file);
    Report report = Tables.check(table, Depth.DATA);
    // A folder whose newest metadata file is gone is the table as it was before.
    if (!file.equals(table.metadataFile())) {
      assertThat(report.findings())
          .anyMatch(
              finding ->
                  finding.file().equals(file.toString())
                      && finding.rule().id().equals("missing-file"));
    }
    Files.write(file, whole);
  }

  private static Report check(TestTable table, Path file, byte[] content, String how)
      throws IOException {
    Files.write(file, content);
    Report report = Tables.check(table, Depth.DATA);
    assertThat(report.notChecked())
        .as(file.getFileName() + " " + how)
        .noneMatch(skipped -> skipped.why().startsWith(Checker.INTERNAL_FAILURE));
    assertThat(report.findings())
        .allMatch(
            finding -> !finding.message().text().isBlank() && !finding.repair().text().isBlank());
    return report;
  }
}
