package dev.icekeel.app.catalogs;

import static dev.icekeel.app.cli.Run.icekeel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.app.catalogs.RecordingProxy.Answer;
import dev.icekeel.app.cli.Run;
import dev.icekeel.catalog.cache.DownloadCache;
import dev.icekeel.catalog.cache.LargeDownload;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.PreviewLimits;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries on MinIO, behind a proxy that counts the bytes of data files. */
class RemoteQueryTest {
  private static final String BUCKET = "remote-queries";
  private static final int ROWS = 12_000;
  private static final int COLUMNS = 12;

  @TempDir static Path lake;
  private static TestTable wide;
  private static String wideAddress;

  private final AtomicLong dataBytes = new AtomicLong();
  private RecordingProxy proxy;

  @BeforeAll
  static void writeAWideTable() throws Exception {
    Servers.s3();
    wideAddress = newAddress();
    wide =
        TestTable.in(lake.resolve("wide"))
            .schema(
                "id long, tags list<int>"
                    + IntStream.range(0, COLUMNS)
                        .mapToObj(i -> ", c" + i + " long")
                        .collect(Collectors.joining()))
            .recordedAt(wideAddress)
            .create()
            .property("write.parquet.page-row-limit", "500")
            .append(rows(0))
            .append(rows(ROWS));
    upload(wide, wideAddress);
  }

  private static List<Row> rows(int first) {
    var random = new Random(first);
    return IntStream.range(first, first + ROWS)
        .mapToObj(
            id ->
                Row.row(
                    Stream.concat(
                            Stream.of((long) id, List.of(id % 3, 7)), random.longs(COLUMNS).boxed())
                        .toArray()))
        .toList();
  }

  private static String newAddress() {
    return "s3://" + BUCKET + "/" + UUID.randomUUID();
  }

  private static void upload(TestTable table, String address) throws Exception {
    try (Stream<Path> files = Files.walk(table.folder())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Aws.put(
            BUCKET,
            FileNames.of(address) + "/" + table.folder().relativize(file),
            Files.readAllBytes(file));
      }
    }
  }

  @BeforeEach
  void startWithNothingCached() throws IOException {
    DownloadCache.ofUser().clear();
    proxy =
        new RecordingProxy(Servers.s3())
            .with(
                (call, passOn) -> {
                  Answer answer = passOn.call();
                  if (call.path().contains("/data/")) {
                    dataBytes.addAndGet(answer.body().remaining());
                  }
                  return answer;
                });
  }

  @AfterEach
  void sendsNothingButReads() {
    proxy.close();
    assertThat(proxy.calls()).allMatch(call -> call.method().matches("GET|HEAD"));
  }

  private Map<String, String> access() {
    return Map.of(
        "s3.endpoint",
        proxy.uri(),
        "s3.access-key-id",
        Servers.USER,
        "s3.secret-access-key",
        Servers.PASSWORD);
  }

  private Run run(String... words) {
    return icekeel(
        Stream.concat(Stream.of(words), access().entrySet().stream().map(each -> "--set=" + each))
            .toArray());
  }

  private void assertSameAsLocal(TestTable table, String address, String sql) {
    Run remote = run("sql", address, sql, "--format=csv");
    assertThat(remote.exitCode()).as(remote.err()).isZero();
    assertThat(remote.out()).isEqualTo(icekeel("sql", table.folder(), sql, "--format=csv").out());
  }

  private static long tableBytes() {
    return wide.dataFiles().stream().mapToLong(DataFile::fileSizeInBytes).sum();
  }

  @Test
  void aOneColumnSumFetchesThatColumnAndTheFootersOnce() throws IOException {
    int id = wide.iceberg().schema().findField("c5").fieldId();
    long column = 0;
    long footers = 0;
    for (DataFile file : wide.dataFiles()) {
      byte[] bytes = Files.readAllBytes(wide.pathOf(file.location()));
      footers += 8 + Integer.reverseBytes(ByteBuffer.wrap(bytes).getInt(bytes.length - 8));
      column += file.columnSizes().get(id);
    }

    assertSameAsLocal(wide, wideAddress, "select sum(c5) from t");
    assertThat(dataBytes.getAndSet(0)).isBetween(column, column * 12 / 10 + footers);

    assertSameAsLocal(wide, wideAddress, "select max(c5) from t");
    assertThat(dataBytes).hasValue(0);
    assertSameAsLocal(
        wide, wideAddress, "select sum(c4), sum(c6), sum(tags[1]) from t where c11 > 0 or id = 7");
  }

  @Test
  void aLimitReadsOnlyTheFirstPages() {
    assertSameAsLocal(wide, wideAddress, "select * from t limit 100");
    assertThat(dataBytes.get()).isLessThan(tableBytes() / 10);
    assertSameAsLocal(wide, wideAddress, "select * from t limit 5 offset 2998");
    assertSameAsLocal(
        wide,
        wideAddress,
        "select count(*), count(distinct c1), min(hash(t)) > 0 from (from t limit 13000) t");
  }

  @Test
  void aLimitStillGetsItsRowsPastDeletedOnes(@TempDir Path dir) throws Exception {
    String address = newAddress();
    TestTable table =
        TestTable.in(dir)
            .schema(
                "id long, tags list<int>"
                    + IntStream.range(0, COLUMNS)
                        .mapToObj(i -> ", c" + i + " long")
                        .collect(Collectors.joining()))
            .recordedAt(address)
            .create()
            .rowsPerGroup(500)
            .append(rows(0))
            .deletePositions(row -> (Long) row.get("id") < 950);
    upload(table, address);

    assertThat(
            run(
                    "sql",
                    address,
                    "select count(*), min(id) >= 950, min(hash(t)) > 0 from (from t limit 100) t",
                    "--format=csv")
                .out())
        .contains("100,true,true");
    assertThat(dataBytes.get()).isLessThan(table.dataFiles().getFirst().fileSizeInBytes() / 3);
  }

  @Test
  void aFileOverwrittenAtTheSamePathIsNotServedStale(@TempDir Path dir) throws Exception {
    String address = newAddress();
    TestTable table =
        TestTable.in(dir.resolve("a"))
            .schema("n long")
            .recordedAt(address)
            .create()
            .append(Row.row(11));
    TestTable other = TestTable.in(dir.resolve("b")).schema("n long").create().append(Row.row(22));
    upload(table, address);
    assertThat(run("sql", address, "select sum(n) from t").out()).contains("11");

    Files.write(
        table.pathOf(table.dataFiles().getFirst().location()),
        Files.readAllBytes(other.pathOf(other.dataFiles().getFirst().location())));
    upload(table, address);

    assertThat(run("sql", address, "select sum(n) from t").out()).contains("22");
  }

  @Test
  void aLargeDownloadIsAnnouncedBeforeItsFirstByte() {
    Run refused = run("sql", wideAddress, "select max(hash(t)) from t", "--max-download=1");

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains("would download up to 2.", "--max-download");
    assertThat(dataBytes).hasValue(0);
    assertThat(run("sql", wideAddress, "select sum(c1) from t", "--max-download=1").exitCode())
        .isZero();
  }

  @Test
  void clearingEmptiesTheCache() {
    run("sql", wideAddress, "select sum(c1) from t");
    assertThat(icekeel("cache", "--format=json").json().path("bytes").asLong())
        .isGreaterThan(dataBytes.get());
    assertThat(icekeel("cache", "--clear", "--format=json").json().path("bytes").asLong()).isZero();
  }

  @Test
  void passingFaultsCostNoRow() {
    Set<String> failed = Collections.synchronizedSet(new HashSet<>());
    var faults = new AtomicInteger();
    proxy.with(
        (call, passOn) -> {
          if (!failed.add(call.method() + call.target() + call.header("Range"))) {
            return passOn.call();
          }
          if (faults.incrementAndGet() % 2 == 0) {
            throw new IOException("dropped");
          }
          return Answer.of(503, "");
        });
    assertSameAsLocal(wide, wideAddress, "select sum(c2) from t");
  }

  @Test
  void progressShowsBytesAndCancellingEndsARequestThatHangs() {
    var isCancelled = new AtomicBoolean();
    List<String> steps = new CopyOnWriteArrayList<>();
    proxy.with(
        (call, passOn) -> {
          if (call.header("Range").startsWith("bytes=4-")) {
            isCancelled.set(true);
            new CountDownLatch(1).await();
          }
          return passOn.call();
        });
    Progress progress =
        new Progress() {
          @Override
          public void report(String step, long done, long total) {
            steps.add(step);
          }

          @Override
          public boolean isCancelled() {
            return isCancelled.get();
          }
        };
    try (var session = new QuerySession();
        Source source =
            Source.open(SourceSpec.of(wideAddress).withProperties(access()), progress)) {
      QueryScope scope = QueryScope.of(source.loadSelected(progress).table().now());
      assertThatThrownBy(
              () -> session.run("select sum(id) from t", scope, QueryOptions.DEFAULT, progress))
          .isInstanceOf(CancellationException.class);
    }
    assertThat(steps).anyMatch(step -> step.endsWith("KB downloaded)"));
  }

  @Test
  void aPreviewFetchesItsFirstRowsAndKeepsToItsLimit() {
    try (var session = new QuerySession();
        Source source =
            Source.open(SourceSpec.of(wideAddress).withProperties(access()), Progress.NONE)) {
      StoredFile file =
          source.loadSelected(Progress.NONE).storage().open(wide.dataFiles().getFirst().location());
      var limits = new PreviewLimits(Long.MAX_VALUE, file.length() / 3);

      try (QueryResult head = session.previewFile(file, limits.first(100), Progress.NONE)) {
        assertThat(head.next(200, Progress.NONE))
            .map(row -> row.get(0).text())
            .hasSize(100)
            .startsWith("0")
            .endsWith("99");
      }
      assertThatThrownBy(() -> session.previewFile(file, limits, Progress.NONE))
          .isInstanceOf(LargeDownload.class);
      assertThat(dataBytes.get()).isLessThan(limits.bytes());
    }
  }
}
