package dev.icekeel.query.exact;

import static dev.icekeel.query.exact.Answers.answer;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.iceberg.DeleteFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that stray from the specification, or from their location, with every row still there. */
class WriterQuirksTest {
  @TempDir Path folder;

  @Test
  void aDeletionVectorWithNoPuffinFileAroundItIsReadAtItsOffset() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .formatVersion(3)
            .create()
            .append(row(1), row(2))
            .deletePositions(where("id", 1));
    DeleteFile vector = table.deleteFiles().getFirst();
    int start = Math.toIntExact(vector.contentOffset());
    Damage.editBytes(
        table.pathOf(vector.location()),
        bytes ->
            Arrays.copyOfRange(bytes, start, start + Math.toIntExact(vector.contentSizeInBytes())));
    Damage.to(table)
        .set(vector, "content_offset", 0L)
        .set(vector, "file_size_in_bytes", vector.contentSizeInBytes());

    assertThat(answer(table, "FROM t")).containsExactly("2");
  }

  @Test
  void aColumnWithAnIdOutsideTheSchemaIsIgnored() throws IOException {
    TestTable table = TestTable.in(folder).schema("id int").create();
    new ForeignParquet("optional binary _CHANGE_TYPE (STRING) = 999; optional int32 id = 1;")
        .row(row -> row.append("_CHANGE_TYPE", "INSERT").append("id", 1))
        .appendTo(table);

    assertThat(answer(table, "FROM t")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void deletesInAMovedTableMatchTheRecordedPaths(int formatVersion) {
    TestTable table =
        TestTable.in(folder)
            .recordedAt("s3://old-bucket/t")
            .schema("id int")
            .formatVersion(formatVersion)
            .create()
            .append(row(1), row(2))
            .deletePositions(where("id", 1));

    assertThat(answer(table, "SELECT id, _file FROM t"))
        .containsExactly("2|" + table.dataFiles().getFirst().location());
  }
}
