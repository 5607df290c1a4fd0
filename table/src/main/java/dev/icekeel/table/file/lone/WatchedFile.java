package dev.icekeel.table.file.lone;

import dev.icekeel.table.io.ForwardingFile;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;

/** Lets a reader that knows nothing of {@link Progress} be cancelled between two reads. */
record WatchedFile(StoredFile source, Progress progress) implements ForwardingFile {
  @Override
  public byte[] read(long offset, int length) {
    progress.checkCancelled();
    return source.read(offset, length);
  }
}
