package dev.icekeel.table;

import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import java.util.List;

/** Format version 4 records paths without a scheme relative to the table's location. */
final class RelativePathStorage implements Storage {

  private final Storage storage;
  private final String location;

  RelativePathStorage(Storage storage, TableMetadata metadata, StoredFile metadataFile) {
    this.storage = storage;
    this.location =
        metadata
            .location()
            .orElseGet(() -> FileNames.folderOf(FileNames.folderOf(metadataFile.location())));
  }

  @Override
  public StoredFile open(String path) {
    return storage.open(absolute(path));
  }

  @Override
  public List<StoredFile> list(String folder, Progress progress) {
    return storage.list(absolute(folder), progress);
  }

  @Override
  public String resolve(String path) {
    return storage.resolve(absolute(path));
  }

  @Override
  public int parallelism() {
    return storage.parallelism();
  }

  private String absolute(String path) {
    return FileNames.resolve(location, path);
  }
}
