package dev.icekeel.query.relation;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Refusal;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The local files that a statement reads. DuckDB opens them by name, again and again, so only a
 * look afterwards tells that it read the versions that were verified.
 */
final class WatchedFiles {
  /** Between batches of rows, looking takes at most a tenth of the time. */
  private static final int PAUSE_FACTOR = 10;

  private static final boolean HAS_CHANGE_TIME =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  /**
   * So many files are compressed together, which leaves a tenth of the memory that they take as
   * objects.
   */
  private static final int FILES_PER_BLOCK = 1000;

  private final Map<Path, Watched> recent = new HashMap<>();
  private final List<byte[]> blocks = new ArrayList<>();
  private volatile long nextLook = System.nanoTime();

  private record Watched(Path file, String recordedPath, Stamp stamp) {
    void requireUnchanged() {
      if (!stampOf(file).equals(Optional.of(stamp))) {
        throw changed(recordedPath);
      }
    }
  }

  /**
   * A copy can keep a file's length and time of modification, but not its identity or time of
   * change.
   */
  private record Stamp(long length, Instant modified, String identity, Instant changed) {
    boolean fits(StoredFile file) {
      return length == file.length() && modified.equals(file.modified());
    }
  }

  void add(StoredFile file) {
    file.localPath()
        .ifPresent(
            path -> {
              Stamp stamp =
                  recentStampOf(path)
                      .or(() -> stampOf(path))
                      .filter(found -> found.fits(file))
                      .orElseThrow(() -> changed(file.path()));
              add(new Watched(path, file.path(), stamp));
            });
  }

  private synchronized Optional<Stamp> recentStampOf(Path path) {
    return Optional.ofNullable(recent.get(path)).map(Watched::stamp);
  }

  private synchronized void add(Watched file) {
    recent.putIfAbsent(file.file(), file);
    if (recent.size() == FILES_PER_BLOCK) {
      blocks.add(pack(recent.values()));
      recent.clear();
    }
  }

  synchronized void requireUnchanged() {
    long start = System.nanoTime();
    recent.values().forEach(Watched::requireUnchanged);
    blocks.forEach(block -> unpack(block).forEach(Watched::requireUnchanged));
    long end = System.nanoTime();
    nextLook = end + (end - start) * PAUSE_FACTOR;
  }

  boolean isDue() {
    return System.nanoTime() - nextLook >= 0;
  }

  private static byte[] pack(Collection<Watched> files) {
    var block = new ByteArrayOutputStream();
    try (var out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(block)))) {
      for (Watched each : files) {
        write(each.file().toString(), out);
        write(each.recordedPath(), out);
        out.writeLong(each.stamp().length());
        write(each.stamp().modified(), out);
        write(each.stamp().identity(), out);
        write(each.stamp().changed(), out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return block.toByteArray();
  }

  private static List<Watched> unpack(byte[] block) {
    List<Watched> files = new ArrayList<>();
    try (var in =
        new DataInputStream(
            new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(block))))) {
      while (files.size() < FILES_PER_BLOCK) {
        files.add(
            new Watched(
                Path.of(text(in)),
                text(in),
                new Stamp(in.readLong(), time(in), text(in), time(in))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  private static void write(String text, DataOutputStream out) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static void write(Instant time, DataOutputStream out) throws IOException {
    out.writeLong(time.getEpochSecond());
    out.writeInt(time.getNano());
  }

  private static String text(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
  }

  private static Instant time(DataInputStream in) throws IOException {
    return Instant.ofEpochSecond(in.readLong(), in.readInt());
  }

  private static Optional<Stamp> stampOf(Path path) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      FileTime changed =
          HAS_CHANGE_TIME ? (FileTime) Files.getAttribute(path, "unix:ctime") : file.creationTime();
      return Optional.of(
          new Stamp(
              file.size(),
              file.lastModifiedTime().toInstant(),
              String.valueOf(file.fileKey()),
              changed.toInstant()));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private static Refusal changed(String path) {
    return Damage.unreachable(
            path, "was replaced or removed while the query read it. Run the query again")
        .exception();
  }
}
