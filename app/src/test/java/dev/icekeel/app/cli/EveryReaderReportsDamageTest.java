package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.layout.SnapshotLayout;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.TableState;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ManifestContent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages a seeded table in each way, and finds that every reader names the damaged file. */
class EveryReaderReportsDamageTest {
  @TempDir Path folder;

  enum Way {
    LIST_MISSING,
    LIST_CUT,
    LIST_OVERWRITTEN,
    MANIFEST_OF_UNKNOWN_KIND,
    MANIFEST_MISSING,
    MANIFEST_CUT,
    MANIFEST_OVERWRITTEN,
    UNKNOWN_STATUS,
    UNKNOWN_CONTENT,
    MISFILED_ENTRY;

    /** The tests' tools can edit the records of Avro files only. */
    boolean editsEntries() {
      return this == UNKNOWN_STATUS || this == UNKNOWN_CONTENT || this == MISFILED_ENTRY;
    }
  }

  static List<Arguments> cases() {
    List<Arguments> cases = new ArrayList<>();
    for (Way way : Way.values()) {
      cases.add(Arguments.of(way, ManifestContent.DATA, (long) cases.size()));
      cases.add(Arguments.of(way, ManifestContent.DELETES, (long) cases.size()));
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyReaderNamesTheDamagedFile(Way way, ManifestContent content, long seed) {
    var random = new Random(seed * 0x9E3779B97F4A7C15L);
    TestTable table = write(random, 2 + random.nextInt(way.editsEntries() ? 2 : 3));
    List<org.apache.iceberg.ManifestFile> candidates =
        table.iceberg().currentSnapshot().allManifests(table.iceberg().io()).stream()
            .filter(manifest -> manifest.content() == content)
            .filter(manifest -> !manifest.snapshotId().equals(table.snapshotIds().getFirst()))
            .toList();
    String chosen = candidates.get(random.nextInt(candidates.size())).path();
    String name = damage(table, way, content, chosen, random).getFileName().toString();

    Run sql = icekeel("sql", folder, "select count(*) from t");
    assertThat(sql.exitCode()).as("%s", sql).isEqualTo(2);
    String last = Long.toString(table.snapshotId());
    for (Run run :
        List.of(
            sql,
            icekeel("sql", folder, "select count(*) from \"t$files\""),
            icekeel("diff", folder, "#1", last),
            icekeel("diff", folder, "#1", last, "--rows"),
            icekeel("explain", folder, "id >= 0"),
            icekeel("history", folder, "id >= 0"),
            icekeel("show", folder))) {
      List<String> complaints =
          (run.out() + run.err()).lines().filter(line -> line.contains(name + " ")).toList();
      assertThat(complaints).as("%s", run).anyMatch(line -> line.contains("/" + name + " "));
    }
    Run check = icekeel("check", folder, "--depth", "metadata", "--format", "json");
    assertThat(check.exitCode()).as("%s", check).isEqualTo(1);
    assertThat(check.json().path("findings").toString()).contains(name);
    try (Source source = Source.open(SourceSpec.of(folder.toString()), Progress.NONE)) {
      TableState state = source.loadSelected(Progress.NONE).table().now();
      assertThat(SnapshotLayout.of(state, Progress.NONE).damage())
          .anyMatch(damage -> damage.file().endsWith(name));
    }
  }

  private TestTable write(Random random, int formatVersion) {
    TestTable table =
        TestTable.in(folder)
            .recordedAt("s3://lake/t")
            .schema("id long, part int")
            .partitionBy("part")
            .formatVersion(formatVersion)
            .create();
    int commits = 2 + random.nextInt(3);
    for (int commit = 0; commit < commits; commit++) {
      table.append(row(2 * commit, random.nextInt(3)), row(2 * commit + 1, random.nextInt(3)));
    }
    return table.deletePositions(where("id", random.nextInt(2 * commits)));
  }

  /** Returns the file to blame. */
  private static Path damage(
      TestTable table, Way way, ManifestContent content, String recorded, Random random) {
    Damage damage = Damage.to(table);
    Path list = damage.manifestList();
    Path manifest = table.pathOf(recorded);
    Path file = way.name().startsWith("LIST") ? list : manifest;
    Consumer<Consumer<GenericRecord>> editEntry =
        edit -> damage.editManifest(manifest, avro -> edit.accept(avro.records().getFirst()));
    switch (way) {
      case LIST_MISSING, MANIFEST_MISSING -> Damage.delete(file);
      case LIST_CUT, MANIFEST_CUT -> Damage.truncate(file, 1 + random.nextInt(200));
      case LIST_OVERWRITTEN, MANIFEST_OVERWRITTEN ->
          Damage.editBytes(file, bytes -> new byte[bytes.length]);
      case MANIFEST_OF_UNKNOWN_KIND ->
          damage.editManifestList(
              avro ->
                  avro.records().stream()
                      .filter(entry -> entry.get("manifest_path").toString().equals(recorded))
                      .forEach(entry -> entry.put("content", 2 + random.nextInt(8))));
      case UNKNOWN_STATUS -> editEntry.accept(entry -> entry.put("status", 3 + random.nextInt(8)));
      case UNKNOWN_CONTENT -> editEntry.accept(entry -> setContent(entry, 3 + random.nextInt(8)));
      case MISFILED_ENTRY ->
          editEntry.accept(entry -> setContent(entry, content == ManifestContent.DATA ? 2 : 0));
    }
    return file;
  }

  private static void setContent(GenericRecord entry, int content) {
    ((GenericRecord) entry.get("data_file")).put("content", content);
  }
}
