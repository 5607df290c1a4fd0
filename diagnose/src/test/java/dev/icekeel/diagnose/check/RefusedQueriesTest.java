package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Footers.editParquet;
import static dev.icekeel.diagnose.check.finding.Depth.DATA;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.Severity;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Damages random tables, one fault at a time. Whatever a query then refuses, a check must report.
 */
class RefusedQueriesTest {
  private static final int ROUNDS = Integer.getInteger("icekeel.rounds", 10);

  @AutoClose private static final QuerySession SESSION = new QuerySession();

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("icekeel.seeds", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aTableThatAQueryRefusesNeverChecksClean(long seed) throws IOException {
    TestTable table = RandomTable.write(folder, seed).table();
    List<ContentFile<?>> files = new ArrayList<>(table.dataFiles());
    files.addAll(table.deleteFiles());
    assumeFalse(files.isEmpty());
    Map<Path, byte[]> whole = contents();
    Set<String> saidBefore = complaints();
    var random = new Random(seed);
    int refusals = 0;
    for (int round = 0; round < ROUNDS || refusals == 0; round++) {
      String fault = damage(table, files.get(random.nextInt(files.size())), random);
      Optional<String> refusal = refusal();
      if (refusal.isPresent()) {
        refusals++;
        assertThat(complaints())
            .as("%s, refused with: %s", fault, refusal.get())
            .anyMatch(complaint -> !saidBefore.contains(complaint))
            .noneMatch(complaint -> complaint.contains(Checker.INTERNAL_FAILURE));
      }
      for (var file : whole.entrySet()) {
        Files.write(file.getKey(), file.getValue());
      }
    }
  }

  @Test
  void whatOnlyTheEngineRefusesLeavesACheckInconclusive() {
    TestTable table = TestTable.in(folder).schema("at timestamp").create();
    Path path = folder.resolve("imported.parquet");
    long size =
        FileCases.writeOneRow(
            path,
            "message m { required int64 at (TIMESTAMP(MILLIS,false)) = 1; }",
            row -> row.append("at", Long.MIN_VALUE));
    DataFile file =
        DataFiles.builder(table.iceberg().spec())
            .withPath(path.toString())
            .withRecordCount(1)
            .withFileSizeInBytes(size)
            .build();
    table.iceberg().newAppend().appendFile(file).commit();
    // With no statistics, nothing sends the file to the Java reader, which takes this value.
    editParquet(Damage.to(table), file, footer -> Footers.lastChunk(footer, 0).unsetStatistics());

    assertThat(refusal()).isPresent();
    Report report = Tables.check(folder, AsOf.NOW, DATA);
    assertThat(report.isInconclusive()).isTrue();
    assertThat(report.notChecked()).anyMatch(skipped -> skipped.why().contains("imported.parquet"));
  }

  private static String damage(TestTable table, ContentFile<?> file, Random random) {
    Damage damage = Damage.to(table);
    Path path = table.pathOf(file.location());
    int size = (int) file.fileSizeInBytes();
    boolean hasFooter =
        file.format() == FileFormat.PARQUET && path.toString().equals(file.location());
    int kind = random.nextInt(hasFooter ? 12 : 8);
    switch (kind) {
      case 0, 1 -> Damage.flip(path, random.nextInt(size));
      case 2 -> Damage.truncate(path, 1 + random.nextInt(size));
      case 3 ->
          damage.set(
              file, "file_format", pick(List.of("PARQUET", "ORC", "AVRO", "PUFFIN"), random));
      case 4 -> damage.editEntry(file, entry -> entry.put("status", random.nextInt(5)));
      case 5 -> damage.set(file, "record_count", random.nextLong(-2, 50));
      case 6 -> damageScope(damage, file, random);
      case 7 ->
          damage.editMetadata(
              json -> {
                List<ObjectNode> fields =
                    json.path("schemas").findParents("required").stream()
                        .map(ObjectNode.class::cast)
                        .toList();
                String type =
                    pick(
                        List.of("string", "int", "uuid", "time", "decimal(2, 0)", "timestamp"),
                        random);
                int id = pick(fields, random).path("id").asInt();
                fields.stream()
                    .filter(field -> field.path("id").asInt() == id)
                    .forEach(field -> field.put("type", type));
              });
      case 8 ->
          editParquet(
              damage,
              file,
              footer ->
                  pick(requireNonNull(footer.getSchema()), random)
                      .setField_id(1 + random.nextInt(6)));
      case 9 ->
          editParquet(
              damage,
              file,
              footer ->
                  requireNonNull(footer.getSchema()).stream()
                      .filter(_ -> random.nextBoolean())
                      .forEach(SchemaElement::unsetField_id));
      case 10 ->
          editParquet(
              damage,
              file,
              footer -> {
                SchemaElement column = pick(requireNonNull(footer.getSchema()), random);
                column.unsetLogicalType();
                column.unsetConverted_type();
              });
      default ->
          editParquet(
              damage,
              file,
              footer -> Footers.lastChunk(footer, 0).setNum_values(random.nextInt(20)));
    }
    return "Damage of kind " + kind + " to " + path.getFileName();
  }

  /** Spoils what says which rows a delete removes, where the manifest has such a field. */
  private static void damageScope(Damage damage, ContentFile<?> file, Random random) {
    damage.editEntry(
        file,
        entry -> {
          if (file.content() == FileContent.EQUALITY_DELETES) {
            ((GenericRecord) entry.get("data_file"))
                .put("equality_ids", List.of(random.nextInt(12)));
          } else if (file.format() == FileFormat.PUFFIN) {
            ((GenericRecord) entry.get("data_file")).put("content_offset", random.nextLong(40));
          } else if (entry.hasField("sequence_number")) {
            entry.put("sequence_number", random.nextBoolean() ? null : random.nextLong(-1, 99));
          }
        });
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Optional<String> refusal() {
    try (Source source = Source.open(SourceSpec.of(folder.toString()), Progress.NONE);
        QueryResult result =
            SESSION.run(
                "select * from t",
                QueryScope.of(source.loadSelected(Progress.NONE).table().now()),
                QueryOptions.DEFAULT.fromStore(),
                Progress.NONE)) {
      result.forEachRow(Progress.NONE, _ -> {});
      return Optional.empty();
    } catch (Refusal e) {
      return Optional.of(Refusal.reasonOf(e));
    }
  }

  /** The errors, the warnings and the reasons why rules could not be checked. */
  private Set<String> complaints() {
    Report report = Tables.check(folder, AsOf.NOW, DATA);
    Set<String> complaints = new HashSet<>();
    report.notChecked().forEach(skipped -> complaints.add(skipped.why()));
    for (Finding finding : report.findings()) {
      if (finding.severity() != Severity.ADVICE) {
        complaints.add(finding.file() + " " + finding.message());
      }
    }
    return complaints;
  }

  private Map<Path, byte[]> contents() throws IOException {
    Map<Path, byte[]> contents = new HashMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(file, Files.readAllBytes(file));
      }
    }
    return contents;
  }
}
