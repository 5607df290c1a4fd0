package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaVersionsTest {
  @TempDir Path folder;

  @Test
  void filesThatDifferOnlyInOtherColumnsShareAScan() {
    TestTable table =
        TestTable.in(folder)
            .schema("gone string, id long")
            .create()
            .append(row("a", 1))
            .alter(schema -> schema.deleteColumn("gone"))
            .append(row(2))
            .alter(
                schema ->
                    schema
                        .addColumn("file_index", Types.LongType.get())
                        .addColumn("gone", Types.DoubleType.get())
                        .moveFirst("gone"))
            .append(row(0.5, 3, 77));

    assertThat(Queries.answer(table, "SELECT id, _pos FROM t ORDER BY id"))
        .containsExactly("1|0", "2|0", "3|0");
    assertThat(Queries.answer(table, "SELECT count(DISTINCT _file) FROM t")).containsExactly("3");
    assertThat(Queries.answer(table, "FROM t ORDER BY id"))
        .containsExactly("NULL|1|NULL", "NULL|2|NULL", "0.5|3|77");
    assertThat(Queries.answer(table, "EXPLAIN SELECT id FROM t").getFirst())
        .doesNotContainIgnoringCase("union");
  }

  @Test
  void aNameThatDiffersOnlyInCaseIsNotMistakenForAnother() {
    TestTable table =
        TestTable.in(folder)
            .schema("id long")
            .create()
            .append(row(1))
            .alter(schema -> schema.addColumn("ID", Types.LongType.get()).moveFirst("ID"))
            .append(row(20, 2))
            .append(row(30, 3));
    table.alter(schema -> schema.deleteColumn("ID"));

    assertThat(Queries.answer(table, "FROM t ORDER BY 1")).containsExactly("1", "2", "3");
  }
}
