package dev.icekeel.catalog.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadsTest {
  private static final int LENGTH = 100_000;

  @TempDir Path dir;
  private final AtomicLong fetched = new AtomicLong();

  private static byte[] content(String version) {
    byte[] bytes = new byte[LENGTH];
    new Random(version.hashCode()).nextBytes(bytes);
    return bytes;
  }

  private record Remote(
      String path,
      String location,
      long length,
      Instant modified,
      String version,
      Optional<Path> localPath,
      AtomicLong fetched)
      implements StoredFile {
    @Override
    public byte[] read(long offset, int count) {
      fetched.addAndGet(count);
      return Arrays.copyOfRange(content(version), (int) offset, (int) offset + count);
    }
  }

  private StoredFile remote(String version) {
    return new Remote(
        "s3://b/f", "s3://b/f", LENGTH, Instant.EPOCH, version, Optional.empty(), fetched);
  }

  private DownloadCache cache() {
    return new DownloadCache(dir.resolve("cache"), LENGTH * 3 / 2);
  }

  private Downloads statement() {
    return new Downloads(Optional.of(cache()), dir.resolve("own"), Long.MAX_VALUE, Progress.NONE);
  }

  private byte[] readAll(String version) {
    try (Downloads downloads = statement()) {
      return downloads.cached(remote(version)).readAll(LENGTH);
    }
  }

  @Test
  void anyRangesAreRightAndNoByteIsFetchedTwice() {
    var random = new Random(1);
    var asked = new java.util.BitSet();
    for (int i = 0; i < 60; i++) {
      int offset = random.nextInt(LENGTH - 5000);
      int length = random.nextInt(5000);
      asked.set(offset, offset + length);
      try (Downloads downloads = statement()) {
        assertThat(downloads.cached(remote("a")).read(offset, length))
            .isEqualTo(Arrays.copyOfRange(content("a"), offset, offset + length));
      }
    }
    assertThat(fetched).hasValue(asked.cardinality());
  }

  @Test
  void aCopyThatLostItsBytesIsFetchedAgain() throws IOException {
    Path copy;
    try (Downloads downloads = statement()) {
      copy = downloads.of(remote("a"), List.of(new ByteRange(0, LENGTH)));
    }
    Files.write(copy, new byte[LENGTH]);
    assertThat(readAll("a")).isEqualTo(content("a"));
    Files.delete(copy);
    assertThat(readAll("a")).isEqualTo(content("a"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"longer", "cut", "torn index", "folder", "another's"})
  void aDamagedCopyHealsWithOneDownload(String damage) throws IOException {
    Path data = copyOf("a");
    Path index = indexOf(data);
    switch (damage) {
      case "longer" -> Files.write(data, new byte[9], StandardOpenOption.APPEND);
      case "cut" -> Files.write(data, Arrays.copyOf(content("a"), 500));
      case "torn index" -> Files.write(index, Arrays.copyOf(Files.readAllBytes(index), 7));
      case "folder" -> {
        Files.delete(index);
        Files.createDirectories(index.resolve("x"));
      }
      default -> {
        try (Downloads downloads = statement()) {
          Path other = downloads.of(remote("b"), List.of(new ByteRange(0, LENGTH)));
          Files.move(other, data, StandardCopyOption.REPLACE_EXISTING);
          Files.move(indexOf(other), index, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
    assertThat(copyOf("a")).hasBinaryContent(content("a"));
    fetched.set(0);
    assertThat(readAll("a")).isEqualTo(content("a"));
    assertThat(fetched).hasValue(0);
  }

  @Test
  void aFileThatDidNotDecodeIsFetchedAgain() {
    try (Downloads downloads = statement()) {
      downloads.cached(remote("a")).readAll(LENGTH);
      downloads.forget(Damage.corrupt("s3://b/f", "has a bad page"));
    }
    readAll("a");
    assertThat(fetched).hasValue(2 * LENGTH);
  }

  @Test
  void aCopyThatLostItsIndexIsStillCleared() throws IOException {
    Path data = copyOf("a");
    Files.delete(indexOf(data));
    cache().clear();
    assertThat(data).doesNotExist();
  }

  private Path copyOf(String version) {
    try (Downloads downloads = statement()) {
      return downloads.of(remote(version), List.of(new ByteRange(0, LENGTH)));
    }
  }

  private static Path indexOf(Path data) {
    return Path.of(data.toString().replace(SparseCopy.DATA, SparseCopy.INDEX));
  }

  @Test
  void theCacheIsBoundedButForWhatIsInUse() {
    try (Downloads running = statement()) {
      Path pinned = running.of(remote("a"), List.of(new ByteRange(0, LENGTH)));
      assertThat(readAll("b")).isEqualTo(content("b"));
      assertThat(cache().bytes()).isLessThan(cache().maxBytes());
      assertThat(cache().clear().keptBytes()).isGreaterThan(LENGTH);
      assertThat(pinned).hasBinaryContent(content("a"));
    }
    assertThat(cache().clear().keptBytes()).isZero();
  }

  @Test
  void withoutTheCacheEveryByteComesFromTheStore() {
    readAll("a");
    try (var check =
        new Downloads(Optional.empty(), dir.resolve("own"), Long.MAX_VALUE, Progress.NONE)) {
      check.cached(remote("a")).readAll(LENGTH);
    }
    assertThat(fetched).hasValue(2 * LENGTH);
  }

  @Test
  void theLimitHoldsEvenWhenNothingWasAnnounced() {
    try (var small = new Downloads(Optional.of(cache()), dir.resolve("own"), 1000, Progress.NONE)) {
      assertThatThrownBy(() -> small.cached(remote("a")).readAll(LENGTH))
          .isInstanceOf(LargeDownload.class);
    }
    assertThat(fetched).hasValue(0);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheUserCanEnterTheCache() throws IOException {
    readAll("a");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache().folder())))
        .isEqualTo("rwx------");
  }
}
