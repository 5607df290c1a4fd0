package dev.icekeel.catalog.store;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Sends each path to the store for its scheme, which it starts when first needed. */
public final class Stores implements Store {
  private final StoreAccess access;
  private final Map<String, StoreAccess> byPrefix;
  private final Map<Route, Store> started = new ConcurrentHashMap<>();

  private record Route(String scheme, Optional<String> prefix) {}

  public Stores(StoreAccess access) {
    this(access, Map.of());
  }

  /** The paths under some prefixes have an access of their own, perhaps at another endpoint. */
  public Stores(StoreAccess access, Map<String, StoreAccess> byPrefix) {
    this.access = access;
    this.byPrefix = Map.copyOf(byPrefix);
  }

  /** A further kind of store is one more case here. */
  private static Store start(String scheme, String path, StoreAccess access) {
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
    Optional<String> prefix =
        byPrefix.isEmpty() ? Optional.empty() : Locations.longestPrefix(byPrefix.keySet(), path);
    return started.computeIfAbsent(
        new Route(Locations.scheme(path), prefix),
        route -> start(route.scheme(), path, prefix.map(byPrefix::get).orElse(access)));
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

  /** The access that a path is read with, which may be that of its prefix. */
  public StoreAccess accessTo(String path) {
    return Locations.longestPrefix(byPrefix.keySet(), path).map(byPrefix::get).orElse(access);
  }
}
