package dev.icekeel.query;

import dev.icekeel.table.DecodedCache;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Makes a local table look as if it were in a store. */
public final class RemoteTables {
  private RemoteTables() {}

  /** Adds the bytes that are read of it to the counter. */
  public static Table of(Table local, AtomicLong fetched) {
    return new Table(
        local.name(),
        local.metadataFile(),
        local.metadata(),
        new RemoteStorage(local.storage(), fetched),
        new DecodedCache());
  }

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
      return "s3://remote/" + FileNames.of(path);
    }
  }
}
