package dev.icekeel.diagnose.check.storage;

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
    StorageCategory share,
    String kind,
    long bytes,
    Optional<Instant> modified,
    RoaringBitmap snapshots) {}
