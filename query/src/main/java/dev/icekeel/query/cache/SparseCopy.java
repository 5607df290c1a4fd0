package dev.icekeel.query.cache;

import dev.icekeel.table.file.ByteRange;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Some ranges of one version of a file, each at its own offset, and an index of them. A range
 * counts as held only once its checksum has been seen to match, so neither a crash nor a cleaning
 * tool can make a hole pass for data. Writers need no lock, since all write the same bytes.
 */
final class SparseCopy {
  static final String INDEX = ".ranges";
  static final int PIECE_BYTES = 4 << 20;
  private static final int RECORD_BYTES = Long.BYTES + 2 * Integer.BYTES;

  private final Path data;
  private final Path index;
  private final Set<Piece> unverified = new HashSet<>();
  private final List<ByteRange> held = new ArrayList<>();

  private record Piece(ByteRange range, int checksum) {}

  SparseCopy(Path folder, String name) throws IOException {
    data = folder.resolve(name + ".data");
    index = folder.resolve(name + INDEX);
    try {
      ByteBuffer records = ByteBuffer.wrap(Files.readAllBytes(index));
      while (records.remaining() >= RECORD_BYTES) {
        unverified.add(
            new Piece(new ByteRange(records.getLong(), records.getInt()), records.getInt()));
      }
      unverified.removeIf(
          piece ->
              piece.range().offset() < 0
                  || piece.range().length() <= 0
                  || piece.range().length() > PIECE_BYTES);
    } catch (NoSuchFileException _) {
      // Nothing is held yet.
    }
  }

  Path path() {
    return data;
  }

  /** Makes the files if need be, and marks them as just used. */
  void touch() throws IOException {
    Files.write(index, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    Files.setLastModifiedTime(index, FileTime.from(Instant.now()));
    try {
      Files.newByteChannel(
              data,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.WRITE,
              StandardOpenOption.SPARSE)
          .close();
    } catch (FileAlreadyExistsException _) {
      // An earlier query made it.
    }
  }

  /** The parts of the ranges that are not held, in order, with neighbours joined. */
  synchronized List<ByteRange> missing(List<ByteRange> wanted) throws IOException {
    for (Piece piece : List.copyOf(unverified)) {
      if (wanted.stream().anyMatch(range -> Ranges.overlap(range, piece.range()))) {
        unverified.remove(piece);
        if (piece.range().liesWithin(0, Files.size(data))
            && checksum(read(piece.range())) == piece.checksum()) {
          held.add(piece.range());
        }
      }
    }
    return Ranges.without(wanted, held);
  }

  byte[] read(ByteRange range) throws IOException {
    try (var file = new RandomAccessFile(data.toFile(), "r")) {
      byte[] bytes = new byte[(int) range.length()];
      file.seek(range.offset());
      file.readFully(bytes);
      return bytes;
    }
  }

  synchronized void write(long offset, byte[] bytes) throws IOException {
    try (var file = new RandomAccessFile(data.toFile(), "rw")) {
      file.seek(offset);
      file.write(bytes);
    }
    Files.write(
        index,
        ByteBuffer.allocate(RECORD_BYTES)
            .putLong(offset)
            .putInt(bytes.length)
            .putInt(checksum(bytes))
            .array(),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    held.add(new ByteRange(offset, bytes.length));
  }

  /** What the index lists, which is near to what the copy takes of the disk. */
  synchronized long listedBytes() {
    return Ranges.joined(
            Stream.concat(held.stream(), unverified.stream().map(Piece::range)).toList())
        .stream()
        .mapToLong(ByteRange::length)
        .sum();
  }

  void delete() throws IOException {
    Files.deleteIfExists(data);
    Files.deleteIfExists(index);
  }

  private static int checksum(byte[] bytes) {
    var crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
