package dev.icekeel.table.rows;

import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * One stored file as the Hadoop file system without which ORC reads nothing. It wraps no real file
 * system, so it can do nothing but read that file.
 */
final class OneFileSystem extends FilterFileSystem {
  private final StoredFile file;

  OneFileSystem(StoredFile file) {
    this.file = file;
  }

  @Override
  public FSDataInputStream open(Path path) {
    SeekableInputStream bytes = new StoredInput(file).newStream();
    return new FSDataInputStream(
        new FSInputStream() {
          @Override
          public void seek(long position) throws IOException {
            bytes.seek(position);
          }

          @Override
          public long getPos() throws IOException {
            return bytes.getPos();
          }

          @Override
          public boolean seekToNewSource(long position) {
            return false;
          }

          @Override
          public int read() throws IOException {
            return bytes.read();
          }

          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            return bytes.read(target, offset, length);
          }
        });
  }

  @Override
  public FileStatus getFileStatus(Path path) {
    return new FileStatus(file.length(), false, 1, file.length(), 0, path);
  }
}
