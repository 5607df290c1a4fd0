package dev.icekeel.query.exact;

import static dev.icekeel.query.exact.Answers.answer;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AwkwardNamesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "filename",
        "file_row_number",
        "file_index",
        "a.b",
        "select",
        "say \"hi\"",
        "it's",
        "名前",
        "two words",
        "*",
        "$1",
        "x); --"
      })
  void aColumnMayBeCalledAnything(String name) {
    String column = SqlValues.name(name);
    TestTable table =
        TestTable.in(folder)
            .schema(column + " int, s struct<" + column + " int>")
            .create()
            .append(row(1, row(10)), row(2, row(20)), row(3, row(30)))
            .format(FileFormat.AVRO)
            .append(row(4, row(40)))
            .format(FileFormat.PARQUET)
            .deletePositions(where(name, 1))
            .deleteEqual(List.of(name), row(2));

    assertThat(
            answer(
                table, "SELECT " + column + ", s." + column + " FROM t WHERE " + column + " > 0"))
        .containsExactlyInAnyOrder("3|30", "4|40");
  }

  @Test
  void columnsThatDifferOnlyInCaseKeepTheirOwnValues() {
    TestTable table =
        TestTable.in(folder)
            .schema("total int, Total int, s struct<x int, X int>")
            .create()
            .append(row(1, 2, row(3, 4)), row(2, 1, row(5, 6)))
            .deleteEqual(List.of("Total"), row(1));

    assertThat(answer(table, "SELECT a, b, unnest(s) FROM t AS r(a, b, s) WHERE b = 2"))
        .containsExactly("1|2|3|4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "two words",
        "100%",
        "%20",
        "a*",
        "[ab]",
        "what?",
        "{a,b}",
        "it's",
        "town=Oslo",
        "#1",
        "таблица 🧊"
      })
  void aPathMayHoldAnything(String name) {
    // A reader that took the name for a glob or for URL encoding would also find one of these.
    for (String decoy : List.of("a", " ")) {
      TestTable.in(folder.resolve(decoy))
          .recordedAt(folder.resolve(name).toString())
          .schema("id int, town string")
          .partitionBy("town")
          .create()
          .append(row(9, "50% a*b"));
    }
    TestTable table =
        TestTable.in(folder.resolve(name))
            .schema("id int, town string")
            .partitionBy("town")
            .create()
            .append(row(1, "50% a*b"), row(2, "50% a*b"))
            .format(FileFormat.ORC)
            .append(row(3, "[x]/y"))
            .deletePositions(where("id", 1));

    assertThat(answer(table, "FROM t")).containsExactlyInAnyOrder("2|50% a*b", "3|[x]/y");
  }
}
