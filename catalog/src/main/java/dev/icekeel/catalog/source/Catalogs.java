package dev.icekeel.catalog.source;

import dev.icekeel.catalog.Catalog;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.catalog.store.StoreAccess;
import dev.icekeel.catalog.store.Stores;
import dev.icekeel.table.Progress;
import dev.icekeel.table.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Chooses the kind of catalog from the form of a source. A further kind is one more case here. */
final class Catalogs {
  static final String SAMPLE = "@sample";

  private Catalogs() {}

  static Catalog open(SourceSpec spec, Progress progress) {
    String source = PastedPath.unquoted(spec.source());
    Store store = new Stores(StoreAccess.of(spec.properties()));
    if (source.isEmpty()) {
      throw new Refusal(
          "The source is empty. Give a table's folder, a metadata file or a catalog.");
    }
    if (source.equals(SAMPLE)) {
      return PathSources.open(sampleCatalog(), spec, store, progress);
    }
    if (source.startsWith("thrift:")) {
      throw new Refusal(
          "A Hive metastore is not supported yet. Open the table's folder, or a copy of it.");
    }
    return PathSources.open(
        PastedPath.clean(sqlitePath(source).orElse(spec.source())), spec, store, progress);
  }

  /** Whether the source is no more than a file or folder on this machine. */
  static boolean isLocal(SourceSpec spec) {
    String source = PastedPath.unquoted(spec.source());
    return source.equals(SAMPLE)
        || sqlitePath(source).isPresent()
        || !source.matches("@.*|(?!file:)[\\w+]{2,}:.*");
  }

  /** SQLAlchemy puts three slashes before a relative path, but people put them before any. */
  private static Optional<String> sqlitePath(String source) {
    if (source.startsWith("jdbc:sqlite:")) {
      return Optional.of(source.substring("jdbc:sqlite:".length()).replaceFirst("\\?.*", ""));
    }
    if (!source.startsWith("sqlite:")) {
      return Optional.empty();
    }
    String path = source.replaceFirst("^sqlite:/{0,3}", "");
    return Optional.of(
        path.startsWith("/") || Files.exists(Locations.file(PastedPath.clean(path)))
            ? path
            : "/" + path);
  }

  private static String sampleCatalog() {
    Path catalog =
        Path.of(System.getProperty("icekeel.sample", "sample"), "catalog.db")
            .toAbsolutePath()
            .normalize();
    if (!Files.isRegularFile(catalog)) {
      throw new Refusal(
          "The sample lake is missing: there is no "
              + catalog
              + ". Build or install Icekeel again.");
    }
    return catalog.toString();
  }
}
