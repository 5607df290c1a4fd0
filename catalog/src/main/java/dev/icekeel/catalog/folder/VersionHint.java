package dev.icekeel.catalog.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import java.util.OptionalLong;
import java.util.Set;

/** A {@code version-hint.text}, which holds a number, a file's stem or a whole path. */
public record VersionHint(StoredFile file, String text) {
  private static final int LIMIT = 4096;
  private static final Set<String> NAMES = Set.of("version-hint.text", "version-hint.txt");

  static boolean isHint(StoredFile file) {
    return NAMES.contains(FileNames.of(file.path()));
  }

  static VersionHint read(StoredFile file) {
    byte[] bytes = file.read(0, (int) Math.min(file.length(), LIMIT));
    return new VersionHint(file, new String(bytes, UTF_8).replace("\uFEFF", "").strip());
  }

  /** Whether this is a metadata file that the hint means. */
  public boolean names(String path) {
    if (text.matches("\\d{1,18}")) {
      return MetadataVersion.numberOf(path).equals(OptionalLong.of(Long.parseLong(text)));
    }
    String hinted = FileNames.of(text);
    String name = FileNames.of(path);
    return name.equals(hinted)
        || name.startsWith(hinted + ".")
        || name.startsWith("v" + hinted + ".");
  }
}
