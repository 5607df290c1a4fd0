package dev.icekeel.catalog.moved;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.catalog.store.Locations;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Reads a copied table from the copy's folder, and never from the original. */
public final class CopyStorage implements Storage {
  private final String location;
  private final List<String> locationSegments;
  private final String folder;
  private final Storage store;

  /** For each file opened, by a hash to save memory: the recorded folder that stood for ours. */
  private final Map<Long, String> origins = new ConcurrentHashMap<>();

  public CopyStorage(String location, String folder, Storage store) {
    this.location = location;
    this.locationSegments = Locations.segments(location);
    this.folder = folder;
    this.store = store;
  }

  @Override
  public StoredFile open(String path) {
    if (isInCopy(path)) {
      return store.open(path);
    }
    String tail = tail(path);
    StoredFile file = RedirectedFile.open(path, Locations.child(folder, tail), store);
    requireUnambiguous(path, tail);
    return file;
  }

  @Override
  public List<StoredFile> list(String path, Progress progress) {
    if (isInCopy(path)) {
      return store.list(path, progress);
    }
    return belowLocation(path)
        .map(rest -> store.list(Locations.child(folder, rest), progress))
        .orElse(List.of());
  }

  @Override
  public String resolve(String path) {
    return store.resolve(isInCopy(path) ? path : Locations.child(folder, tail(path)));
  }

  @Override
  public int parallelism() {
    return store.parallelism();
  }

  /** Whether a path lies in the copy. If copy and original are nested, the inner one has it. */
  private boolean isInCopy(String path) {
    int belowOriginal =
        Locations.below(location, path).map(String::length).orElse(Integer.MAX_VALUE);
    return Locations.below(folder, path)
        .filter(rest -> staysInside(rest) && rest.length() <= belowOriginal)
        .isPresent();
  }

  private String tail(String path) {
    Optional<String> expected = belowLocation(path);
    if (expected.filter(this::exists).isPresent()) {
      return expected.get();
    }
    List<String> segments = Locations.segments(path);
    List<String> usable = segments.subList(segments.lastIndexOf("..") + 1, segments.size());
    return IntStream.range(0, usable.size())
        .mapToObj(start -> String.join("/", usable.subList(start, usable.size())))
        .filter(this::exists)
        .findFirst()
        .or(() -> expected)
        .orElseGet(() -> String.join("/", usable));
  }

  private Optional<String> belowLocation(String path) {
    return Locations.below(location, path)
        .or(() -> belowLocationOnAnyHost(path))
        .filter(CopyStorage::staysInside);
  }

  private Optional<String> belowLocationOnAnyHost(String path) {
    List<String> segments = Locations.segments(path);
    if (Collections.indexOfSubList(segments, locationSegments) != 0) {
      return Optional.empty();
    }
    return Optional.of(
        String.join("/", segments.subList(locationSegments.size(), segments.size())));
  }

  private static boolean staysInside(String rest) {
    return !rest.contains("..") || !Locations.segments(rest).contains("..");
  }

  private boolean exists(String tail) {
    return tail.isEmpty()
        || Reading.of(() -> store.open(Locations.child(folder, tail))).damage().isEmpty();
  }

  /** Refuses a path if a different recorded path was read from the same file of the copy. */
  private void requireUnambiguous(String path, String tail) {
    String recorded = Locations.canonical(path);
    String origin = recorded.substring(0, Math.max(0, recorded.length() - tail.length())).intern();
    long key = UUID.nameUUIDFromBytes(tail.getBytes(UTF_8)).getLeastSignificantBits();
    String first = origins.putIfAbsent(key, origin);
    if (first != null && !isSameFolder(first, origin)) {
      throw Damage.unreachable(
              path,
              "and "
                  + first
                  + tail
                  + " would both be read from "
                  + Locations.child(folder, tail)
                  + ". Say where each is with --map FROM=TO")
          .exception();
    }
  }

  /** Hadoop writes one folder both with and without its host. */
  private static boolean isSameFolder(String one, String other) {
    return one.equals(other)
        || ((Locations.isLocal(one) || Locations.isLocal(other))
            && Locations.segments(one).equals(Locations.segments(other)));
  }
}
