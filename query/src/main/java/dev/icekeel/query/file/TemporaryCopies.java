package dev.icekeel.query.file;

import dev.icekeel.query.relation.LocalCopies;
import dev.icekeel.table.Progress;
import dev.icekeel.table.Refusal;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;

/** Copies the needed ranges into sparse files, in a folder that its owner deletes. */
public final class TemporaryCopies implements LocalCopies {
  private static final int PIECE_BYTES = 8 << 20;

  private final Path folder;

  public TemporaryCopies(Path folder) {
    this.folder = folder;
  }

  @Override
  public Path of(StoredFile file, List<ByteRange> ranges, Progress progress) {
    Path copy = folder.resolve(UUID.randomUUID() + ".parquet");
    try {
      Files.createDirectories(folder);
      try (var out =
          FileChannel.open(
              copy,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.WRITE,
              StandardOpenOption.SPARSE)) {
        for (ByteRange range : ranges) {
          for (long at = range.offset(); at < range.end(); at += PIECE_BYTES) {
            progress.checkCancelled();
            var piece =
                ByteBuffer.wrap(file.read(at, (int) Math.min(PIECE_BYTES, range.end() - at)));
            while (piece.hasRemaining()) {
              out.write(piece, at + piece.position());
            }
          }
        }
      }
      return copy;
    } catch (IOException e) {
      throw new Refusal(
          "Cannot copy " + file.path() + " to " + folder + ": " + Refusal.reasonOf(e), e);
    }
  }
}
