package dev.icekeel.catalog.cache;

import dev.icekeel.catalog.temporary.TemporaryPath;
import dev.icekeel.table.file.ByteRange;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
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
  static final String DATA = ".data";
  static final int PIECE_BYTES = 4 << 20;
  private static final int RECORD_BYTES = Long.BYTES + 2 * Integer.BYTES;

  private final String name;
  private final Path data;
  private final Path index;
  private final Set<Piece> unverified = new HashSet<>();
  private final List<ByteRange> held = new ArrayList<>();

  private record Piece(ByteRange range, int checksum) {}

  SparseCopy(Path folder, String name) throws IOException {
    this.name = name;
    data = folder.resolve(name + DATA);
    index = folder.resolve(name + INDEX);
    try {
      ByteBuffer records =
          ByteBuffer.wrap(isUsable(index) ? Files.readAllBytes(index) : new byte[0]);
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

  private static boolean isUsable(Path file) {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && Files.isReadable(file)
        && Files.isWritable(file);
  }

  /**
   * Makes the copy fit for a file of this length, whatever was done to it, and marks it as just
   * used.
   */
  synchronized void prepare(long length) throws IOException {
    for (Path file : List.of(data, index)) {
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isUsable(file)) {
        TemporaryPath.delete(file);
      }
    }
    touch();
    // DuckDB looks for the footer at the copy's end, and half a record would shift all later ones.
    cut(data, length);
    long indexBytes = Files.size(index);
    if (indexBytes % RECORD_BYTES != 0) {
      cut(index, indexBytes - indexBytes % RECORD_BYTES);
    }
  }

  /**
   * Makes later statements download everything again. Those that are running keep what they
   * verified.
   */
  void forget() throws IOException {
    cut(index, 0);
  }

  private static void cut(Path path, long length) throws IOException {
    try (var file = new RandomAccessFile(path.toFile(), "rw")) {
      if (file.length() > length) {
        file.setLength(length);
      }
    }
  }

  private void touch() throws IOException {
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
            && checksum(piece.range().offset(), read(piece.range())) == piece.checksum()) {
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
            .putInt(checksum(offset, bytes))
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

  void delete() {
    TemporaryPath.delete(data);
    TemporaryPath.delete(index);
  }

  /**
   * Covers the copy's name and the offset too, so that good bytes in the wrong place do not pass.
   */
  private int checksum(long offset, byte[] bytes) {
    var crc = new CRC32C();
    crc.update((name + " " + offset).getBytes(StandardCharsets.UTF_8));
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
