package dev.icekeel.table.io;

import dev.icekeel.table.work.Quotation;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Optional;

/** A file on this machine. */
public record LocalFile(String path, Path file, long length, Instant modified)
    implements StoredFile {
  public static LocalFile open(Path file) {
    return open(file.toString(), file);
  }

  /** Opens a file that stands for a recorded path. */
  public static LocalFile open(String path, Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw Damage.corrupt(path, "is not a regular file").exception();
      }
      return new LocalFile(
          path,
          file.toAbsolutePath().normalize(),
          attributes.size(),
          attributes.lastModifiedTime().toInstant());
    } catch (NoSuchFileException e) {
      throw Damage.missing(path).exception();
    } catch (AccessDeniedException e) {
      throw forbidden(path).exception();
    } catch (IOException e) {
      throw Damage.unreachable(path, "cannot be read: " + Quotation.of(e)).exception();
    }
  }

  @Override
  public String location() {
    return file.toString();
  }

  @Override
  public String version() {
    return modified.toString();
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.of(file);
  }

  @Override
  public byte[] read(long offset, int count) {
    if (offset < 0 || count < 0 || offset > length - count) {
      throw Damage.outOfRange(this, offset, count).exception();
    }
    try (var input = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[count];
      input.seek(offset);
      input.readFully(bytes);
      return bytes;
    } catch (EOFException e) {
      throw Damage.unreachable(path, "changed while it was being read").exception();
    } catch (IOException e) {
      throw denial(this)
          .orElseGet(() -> Damage.unreachable(path, "cannot be read: " + Quotation.of(e)))
          .exception();
    }
  }

  /** Present for a local file that this user may look up but not read. */
  public static Optional<Damage> denial(StoredFile stored) {
    return stored
        .localPath()
        .filter(file -> !Files.isReadable(file) && Files.exists(file))
        .map(_ -> forbidden(stored.path()));
  }

  private static Damage forbidden(String path) {
    return Damage.unreachable(path, "cannot be read: permission denied");
  }
}
