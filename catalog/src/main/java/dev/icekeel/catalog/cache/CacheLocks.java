package dev.icekeel.catalog.cache;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps copies that are in use from being deleted, by this process or another. A pin is a shared
 * lock on one byte of a file, so the system lets go of it when a process dies.
 */
final class CacheLocks {
  private static final int SLOTS = 1 << 14;

  /** File locks belong to the process, so all its sessions must count theirs together. */
  private static final Map<Path, CacheLocks> BY_FOLDER = new HashMap<>();

  private final Path file;
  private final Map<Integer, Held> held = new HashMap<>();
  private @Nullable FileChannel channel;

  private record Held(FileLock lock, int users) {}

  interface Deletion {
    void run() throws IOException;
  }

  private CacheLocks(Path file) {
    this.file = file;
  }

  static synchronized CacheLocks of(Path folder) throws IOException {
    return BY_FOLDER.computeIfAbsent(
        folder.toRealPath(), real -> new CacheLocks(real.resolve("pins")));
  }

  /** False while another process is deleting the copy. */
  synchronized boolean tryPin(String name) throws IOException {
    Held before = held.get(slot(name));
    FileLock lock = before == null ? channel().tryLock(slot(name), 1, true) : before.lock();
    if (lock != null) {
      held.put(slot(name), new Held(lock, before == null ? 1 : before.users() + 1));
    }
    return lock != null;
  }

  synchronized void unpin(String name) throws IOException {
    Held before = Objects.requireNonNull(held.remove(slot(name)));
    if (before.users() > 1) {
      held.put(slot(name), new Held(before.lock(), before.users() - 1));
    } else {
      before.lock().release();
      closeIfIdle();
    }
  }

  /** Runs the deletion unless the copy is pinned, and says whether it did. */
  synchronized boolean unlessPinned(String name, Deletion deletion) throws IOException {
    if (held.containsKey(slot(name))) {
      return false;
    }
    try (FileLock lock = channel().tryLock(slot(name), 1, false)) {
      if (lock != null) {
        deletion.run();
      }
      return lock != null;
    } finally {
      closeIfIdle();
    }
  }

  private FileChannel channel() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }
    return channel;
  }

  private void closeIfIdle() throws IOException {
    if (held.isEmpty() && channel != null) {
      channel.close();
      channel = null;
    }
  }

  private static int slot(String name) {
    return Math.floorMod(name.hashCode(), SLOTS);
  }
}
