package dev.icekeel.catalog.store;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sends each path to the store for its scheme, which it starts when first needed. */
public final class Stores implements Store {
  private final StoreAccess access;
  private final Map<String, Store> started = new ConcurrentHashMap<>();

  public Stores(StoreAccess access) {
    this.access = access;
  }

  /** A further kind of store is one more case here. */
  private Store start(String scheme, String path) {
    return switch (scheme) {
      case "file" -> new LocalStore();
      case "s3", "s3a", "s3n" -> new S3Store(access);
      case "http", "https" -> new HttpStore(access);
      case "gs", "gcs" -> throw unsupported(path, "Google Cloud Storage");
      case "abfs", "abfss", "wasb", "wasbs", "adl" -> throw unsupported(path, "Azure storage");
      case "hdfs", "webhdfs", "viewfs" -> throw unsupported(path, "HDFS");
      default -> throw unsupported(path, "a store of the kind " + scheme + ":");
    };
  }

  private static DamagedFileException unsupported(String path, String store) {
    return Damage.unsupported(
            path,
            "is in "
                + store
                + ", which is not supported yet. A copy of the table's folder on this machine will open")
        .exception();
  }

  private Store storeOf(String path) {
    return started.computeIfAbsent(Locations.scheme(path), scheme -> start(scheme, path));
  }

  public StoreAccess access() {
    return access;
  }

  @Override
  public StoredFile open(String path) {
    return storeOf(path).open(path);
  }

  @Override
  public List<StoredFile> list(String folder, Progress progress) {
    return storeOf(folder).list(folder, progress);
  }

  @Override
  public Children children(String folder, Progress progress) {
    return storeOf(folder).children(folder, progress);
  }

  @Override
  public String resolve(String path) {
    return Reading.of(() -> storeOf(path).resolve(path)).decoded().orElse(path);
  }

  @Override
  public int parallelism() {
    return started.values().stream()
        .mapToInt(Store::parallelism)
        .max()
        .orElseGet(Store.super::parallelism);
  }
}
