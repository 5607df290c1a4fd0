package dev.icekeel.table.io;

import java.util.function.Function;

/**
 * Keeps what was downloaded of remote files, for other processes too. Safe to use from several
 * threads.
 */
public interface KeptFiles {
  KeptFiles NONE =
      new KeptFiles() {
        @Override
        public <T> Reading<T> read(StoredFile file, Function<StoredFile, Reading<T>> decoder) {
          return decoder.apply(file);
        }
      };

  /**
   * Decodes a file, from a copy if there is one of this version. A file that has damage is not
   * kept.
   */
  <T> Reading<T> read(StoredFile file, Function<StoredFile, Reading<T>> decoder);
}
