package dev.icekeel.table.scan;

import dev.icekeel.table.Table;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.List;

/** What is so cheap to read that no statistic need be believed about it. */
public final class CheapReading {
  public static final int FILES = 500;
  public static final long BYTES = 64L << 20;

  /** Manifests are decoded in Java, which takes longer for each byte. */
  private static final long MANIFEST_BYTES = 16L << 20;

  private CheapReading() {}

  /** Whether the files are few, small and on this machine. One that is missing costs nothing. */
  public static boolean allows(Table table, List<ContentFile> files) {
    if (files.size() > FILES || !files.stream().allMatch(file -> isLocal(table, file.path()))) {
      return false;
    }
    long bytes = 0;
    for (ContentFile file : files) {
      bytes += Reading.of(() -> table.open(file).length()).decoded().orElse(0L);
    }
    return bytes <= BYTES;
  }

  static boolean allowsManifests(Table table, List<ManifestFile> manifests) {
    return manifests.size() <= FILES
        && manifests.stream().mapToLong(manifest -> manifest.length().orElse(0)).sum()
            <= MANIFEST_BYTES
        && manifests.stream()
            .allMatch(
                manifest ->
                    manifest.files().live().orElse(0) <= FILES && isLocal(table, manifest.path()));
  }

  static boolean isLocal(Table table, String path) {
    return Reading.of(() -> table.storage().isLocal(path)).decoded().orElse(false);
  }
}
