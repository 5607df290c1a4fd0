package dev.icekeel.catalog.source;

import dev.icekeel.catalog.store.Store;
import dev.icekeel.catalog.web.Urls;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.ForwardingFile;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.function.Supplier;

/** Knows one file by its address without the query, a credential that no report may quote. */
public record PresignedStore(String url, Store store) implements Store {
  /** Opens the one file. */
  public StoredFile open() {
    return url.equals(address()) ? store.open(url) : open(address());
  }

  String address() {
    return Urls.withoutSecrets(url);
  }

  @Override
  public StoredFile open(String path) {
    return path.equals(address())
        ? new File(this, hidingQuery(() -> store.open(url)))
        : store.open(path);
  }

  private <T> T hidingQuery(Supplier<T> action) {
    try {
      return action.get();
    } catch (DamagedFileException e) {
      throw new Damage(e.damage().kind(), address(), e.damage().detail()).exception();
    }
  }

  @Override
  public List<StoredFile> list(String folder, Progress progress) {
    return store.list(folder, progress);
  }

  @Override
  public Children children(String folder, Progress progress) {
    return store.children(folder, progress);
  }

  @Override
  public String resolve(String path) {
    return store.resolve(path);
  }

  @Override
  public int parallelism() {
    return store.parallelism();
  }

  private record File(PresignedStore owner, StoredFile source) implements ForwardingFile {
    @Override
    public String path() {
      return owner.address();
    }

    @Override
    public String location() {
      return owner.resolve(path());
    }

    @Override
    public byte[] read(long offset, int length) {
      return owner.hidingQuery(() -> source.read(offset, length));
    }
  }
}
