package dev.icekeel.app.cli;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffCommandTest {
  @TempDir Path folder;

  @Test
  void printsChangedRowsAsJsonAndCsvAndInSql() throws IOException {
    TestTable.in(folder)
        .schema("id long, town string")
        .create()
        .append(row(1, "Bern"), row(2, "Graz"))
        .tag("a")
        .property("owner", "sales")
        .deletePositions(where("id", 2));
    var json = new ObjectMapper();
    JsonNode diff =
        json.readTree(Run.icekeel("diff", folder, "a", "main", "--rows", "--format", "json").out());
    assertThat(diff.path("rows"))
        .isEqualTo(json.readTree("[{\"_change\": \"delete\", \"id\": 2, \"town\": \"Graz\"}]"));
    assertThat(diff.at("/definitions/0/subject").asText()).isEqualTo("property owner");
    assertThat(Run.icekeel("diff", folder, "main", "a", "--rows", "--format", "csv").out().lines())
        .containsExactly("_change,id,town", "insert,2,Graz");
    assertThat(Run.icekeel("sql", folder, "from changes(t, 'a', 'main')").out())
        .contains("delete", "Graz");
  }

  @Test
  void comparesTwoMetadataFiles() {
    TestTable table =
        TestTable.in(folder).schema("id long, town string").create().append(row(1, "Bern"));
    Path before = table.metadataFile();
    table.alter(schema -> schema.renameColumn("town", "city")).tag("renamed");
    assertThat(Run.icekeel("diff", folder, before.getFileName(), table.metadataFile()).out())
        .contains("town string", "city string", "tag renamed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "b"})
  void anotherCopyIsReadBeforeItsRowsAreCalledTheSame(String opened) throws IOException {
    TestTable a =
        TestTable.in(folder.resolve("a"))
            .schema("id long")
            .create()
            .append(row(1), row(2))
            .deletePositions(where("id", 1));
    UnaryOperator<Path> inB = file -> folder.resolve("b").resolve(a.folder().relativize(file));
    try (Stream<Path> files = Files.walk(a.folder())) {
      for (Path file : files.toList()) {
        Files.copy(file, inB.apply(file));
      }
    }
    Object[] diff = {
      "diff",
      folder.resolve(opened),
      a.metadataFile(),
      inB.apply(a.metadataFile()),
      "--rows",
      "--format",
      "csv"
    };
    assertThat(Run.icekeel(diff).out().lines()).containsExactly("_change,id");

    TestTable other =
        TestTable.in(folder.resolve("other")).schema("id long").create().append(row(1), row(7));
    Path data = inB.apply(a.pathOf(a.dataFiles().getFirst().location()));
    Files.copy(
        other.pathOf(other.dataFiles().getFirst().location()),
        data,
        StandardCopyOption.REPLACE_EXISTING);
    assertThat(Run.icekeel(diff).out().lines())
        .containsExactly("_change,id", "delete,2", "insert,7");

    for (List<String> paths :
        List.of(
            List.of("--recorded-paths"),
            List.of("--map", a.iceberg().location() + "=" + a.folder()))) {
      Run refused = Run.icekeel(Stream.concat(Stream.of(diff), paths.stream()).toArray());
      assertThat(refused.exitCode()).isEqualTo(2);
      assertThat(refused.err()).contains("two copies", "Leave out " + paths.getFirst());
    }

    Files.delete(data);
    assertThat(Run.icekeel(diff).exitCode()).isEqualTo(2);
  }

  @Test
  void aMetadataFileThatWasPutAsideIsComparedThroughItsRecordedPaths() throws IOException {
    TestTable table = TestTable.in(folder.resolve("t")).schema("id long").create().append(row(1));
    Path aside = Files.copy(table.metadataFile(), folder.resolve("old.metadata.json"));
    table.append(row(2));
    assertThat(
            Run.icekeel(
                    "diff",
                    table.folder(),
                    aside,
                    "main",
                    "--recorded-paths",
                    "--rows",
                    "--format",
                    "csv")
                .out()
                .lines())
        .containsExactly("_change,id", "insert,2");
  }

  @Test
  void csvKeepsValuesExact() {
    TestTable.in(folder)
        .schema("phone string")
        .create()
        .append(row("none"))
        .tag("a")
        .append(row("+41 31 555"));
    assertThat(Run.icekeel("diff", folder, "a", "main", "--rows", "--format", "csv").out().lines())
        .containsExactly("_change,phone", "insert,+41 31 555");
  }
}
