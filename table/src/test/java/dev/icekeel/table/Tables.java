package dev.icekeel.table;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.work.Progress;
import java.util.List;

/** Opens what a test wrote. */
public final class Tables {
  private Tables() {}

  public static Table open(TestTable written) {
    return open(written, new DecodedCache());
  }

  public static Table open(TestTable written, DecodedCache cache) {
    StoredFile file = LocalFile.open(written.metadataFile());
    return new Table(
        "t",
        file,
        MetadataParser.read(file).orRefuse(),
        new Storage() {
          @Override
          public StoredFile open(String path) {
            return LocalFile.open(path, written.pathOf(path));
          }

          @Override
          public List<StoredFile> list(String folder, Progress progress) {
            throw new UnsupportedOperationException();
          }

          @Override
          public String resolve(String path) {
            return written.pathOf(path).toString();
          }
        },
        cache);
  }
}
