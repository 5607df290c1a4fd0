package dev.icekeel.query.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
