package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.DecodedCache;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteFilesTest {
  /** A file that DuckDB cannot open itself. */
  private record Remote(StoredFile file, AtomicLong fetched) implements StoredFile {
    @Override
    public String path() {
      return file.path();
    }

    @Override
    public String location() {
      return file.location();
    }

    @Override
    public long length() {
      return file.length();
    }

    @Override
    public Instant modified() {
      return file.modified();
    }

    @Override
    public String version() {
      return file.version();
    }

    @Override
    public Optional<Path> localPath() {
      return Optional.empty();
    }

    @Override
    public byte[] read(long offset, int length) {
      fetched.addAndGet(length);
      return file.read(offset, length);
    }
  }

  private record RemoteStorage(Storage local, AtomicLong fetched) implements Storage {
    @Override
    public StoredFile open(String path) {
      return new Remote(local.open(path), fetched);
    }

    @Override
    public List<StoredFile> list(String folder, Progress progress) {
      return local.list(folder, progress);
    }

    @Override
    public String resolve(String path) {
      return path;
    }
  }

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
    var remote =
        new Table(
            local.name(),
            local.metadataFile(),
            local.metadata(),
            new RemoteStorage(local.storage(), fetched),
            new DecodedCache());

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
