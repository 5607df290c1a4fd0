package dev.icekeel.diagnose.layout;

import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.value.Quantities;

/** Files with their rows and bytes, as manifests record them. */
public record Totals(long files, long rows, long bytes) {
  public static final Totals NONE = new Totals(0, 0, 0);

  /** A deletion vector counts with its own size, since several share one file. */
  static Totals of(ContentFile file) {
    long bytes =
        file.isDeletionVector()
            ? file.contentSizeInBytes().orElse(file.sizeInBytes())
            : file.sizeInBytes();
    return new Totals(1, file.recordCount(), bytes);
  }

  Totals plus(Totals other) {
    return new Totals(files + other.files, rows + other.rows, bytes + other.bytes);
  }

  public long bytesPerFile() {
    return files == 0 ? 0 : bytes / files;
  }

  /** As in "3 files · 1,200 rows · 96 MB". */
  public String text() {
    return Quantities.count(files, "file")
        + " · "
        + Quantities.count(rows, "row")
        + " · "
        + Quantities.size(bytes);
  }
}
