package dev.icekeel.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.query.result.CsvRows;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesWithoutIdsTest {
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void addAFileWithoutIds() throws IOException {
    table = TestTable.in(folder.resolve("t")).schema("s struct<x int>, n int").create();
    Path file = folder.resolve("plain.parquet");
    try (QueryResult result = Queries.run("SELECT 2 N, {'x': 1} s")) {
      result.export(new Export(file, false, CsvRows.Formulas.KEEP), List.of(), Progress.NONE);
    }
    Path inside = Files.move(file, table.folder().resolve("plain.parquet"));
    table
        .iceberg()
        .newAppend()
        .appendFile(
            DataFiles.builder(table.iceberg().spec())
                .withPath(inside.toString())
                .withRecordCount(1)
                .withFileSizeInBytes(Files.size(inside))
                .build())
        .commit();
  }

  @Test
  void columnsAreFoundByAnyNameThatTheyHaveHad() {
    table.alter(schema -> schema.renameColumn("n", "m"));

    assertThat(Queries.answer(table, "SELECT s.x, m FROM t")).containsExactly("1|2");
  }

  @Test
  void aNameThatTwoFieldsHaveHadIsRefused() {
    table
        .alter(schema -> schema.deleteColumn("n"))
        .alter(schema -> schema.addColumn("n", Types.IntegerType.get()));

    assertThatThrownBy(() -> Queries.answer(table, "FROM t"))
        .hasMessageContainingAll("plain.parquet", "several fields");
  }

  @Test
  void aColumnThatTheMappingLeavesOutIsNullWithANotice() {
    table.property(
        "schema.name-mapping.default",
        """
        [{"field-id": 1, "names": ["s"], "fields": [{"field-id": 3, "names": ["x"]}]},
         {"field-id": 2, "names": ["n"]}]""");

    try (QueryResult result = Queries.run(table, "SELECT s.x, n FROM t")) {
      assertThat(result.notices()).singleElement().asString().endsWith("not read: N.");
      assertThat(Queries.lines(result)).containsExactly("1|NULL");
    }
  }

  @Test
  void aMappingThatNumbersFieldsOtherwiseThanTheSchemaIsSetAside() {
    table.property(
        "schema.name-mapping.default",
        """
        [{"field-id": 1, "names": ["s"], "fields": [{"field-id": 2, "names": ["x"]}]},
         {"field-id": 3, "names": ["N"]}]""");

    try (QueryResult result = Queries.run(table, "SELECT s.x, n FROM t")) {
      assertThat(result.notices()).singleElement().asString().contains("does not fit");
      assertThat(Queries.lines(result)).containsExactly("1|2");
    }
  }
}
