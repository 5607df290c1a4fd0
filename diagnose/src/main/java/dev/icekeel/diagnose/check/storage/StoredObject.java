package dev.icekeel.diagnose.check.storage;

import dev.icekeel.diagnose.check.finding.Message;
import dev.icekeel.table.io.StoredFile;
import java.time.Instant;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/**
 * A file that takes up room.
 *
 * @param bytes for a data or delete file, the recorded size
 * @param snapshots the positions of those that keep it; none if no expiry would remove it
 */
public record StoredObject(
    String path,
    StorageCategory category,
    String kind,
    long bytes,
    Optional<Instant> modified,
    RoaringBitmap snapshots) {

  /** A file that no expiry would remove. */
  public static StoredObject of(StoredFile file, StorageCategory category, String kind) {
    return new StoredObject(
        file.path(),
        category,
        kind,
        file.length(),
        Optional.of(file.modified()),
        new RoaringBitmap());
  }

  StoredObject withoutData() {
    return new StoredObject(Message.withoutData(path), category, kind, bytes, modified, snapshots);
  }
}
