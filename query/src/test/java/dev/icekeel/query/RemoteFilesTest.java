package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.Table;
import dev.icekeel.table.work.Progress;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteFilesTest {
  @Test
  void onlyTheNeededColumnsAreFetched(@TempDir Path folder) {
    var random = new Random(1);
    TestTable table =
        TestTable.in(folder)
            .schema("id int, filler string")
            .create()
            .rowsPerGroup(1000)
            .append(
                IntStream.range(0, 4000)
                    .mapToObj(i -> row(i, new BigInteger(4000, random).toString(36)))
                    .toList())
            .deletePositions(each -> each.getLong("id") == 7);
    Table local = Queries.state(table).table();
    var fetched = new AtomicLong();
    Table remote = RemoteTables.of(local, fetched);

    assertThat(
            Queries.lines(
                Queries.SESSION.run(
                    "SELECT sum(id) FROM t",
                    QueryScope.of(remote.now()),
                    QueryOptions.DEFAULT,
                    Progress.NONE)))
        .containsExactly(String.valueOf(3999 * 4000 / 2 - 7));
    assertThat(fetched.get()).isLessThan(table.dataFiles().getFirst().fileSizeInBytes() / 5);
  }
}
