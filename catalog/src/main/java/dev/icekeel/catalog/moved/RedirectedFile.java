package dev.icekeel.catalog.moved;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.ForwardingFile;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import java.util.function.Supplier;

/** A file read from elsewhere, but known by the path that the table records for it. */
record RedirectedFile(String path, StoredFile source) implements ForwardingFile {
  static StoredFile open(String path, String target, Storage store) {
    StoredFile file = reportingAs(path, () -> store.open(target));
    return file instanceof LocalFile local
        ? new LocalFile(path, local.file(), local.length(), local.modified())
        : new RedirectedFile(path, file);
  }

  private static <T> T reportingAs(String path, Supplier<T> action) {
    try {
      return action.get();
    } catch (DamagedFileException e) {
      throw new Damage(e.damage().kind(), path, e.damage().detail()).exception();
    }
  }

  @Override
  public byte[] read(long offset, int length) {
    return reportingAs(path, () -> source.read(offset, length));
  }
}
