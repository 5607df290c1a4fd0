package dev.icekeel.catalog.folder;

import dev.icekeel.catalog.Concurrently;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The metadata files in one folder, at the moment when it was listed. */
public final class MetadataFolder {
  /** How many files of each likely sort are read to choose among thousands. */
  private static final int CANDIDATES = 24;

  private final Map<String, Long> numbers = new ConcurrentHashMap<>();
  private final List<StoredFile> files;
  private final Optional<VersionHint> hint;

  private MetadataFolder(List<StoredFile> all) {
    files =
        all.stream()
            .filter(file -> MetadataVersion.isMetadataFile(file.path()))
            .sorted(
                Comparator.comparingLong(this::number).thenComparing(StoredFile::path).reversed())
            .toList();
    hint =
        all.stream()
            .filter(VersionHint::isHint)
            .min(Comparator.comparing(StoredFile::path))
            .flatMap(file -> Reading.of(() -> VersionHint.read(file)).decoded());
  }

  public static MetadataFolder list(Store store, String folder, Progress progress) {
    return new MetadataFolder(store.children(folder, progress).files());
  }

  /** Highest version first, without reading any. */
  public List<StoredFile> files() {
    return files;
  }

  public Optional<VersionHint> hint() {
    return hint;
  }

  /**
   * The versions of the table that was updated last, the newest first: those that are not the past
   * of another, and then by number. Files too damaged to say whose they are count as its own. Of a
   * long history, only the recent end is given.
   */
  public List<MetadataVersion> newestFirst(Progress progress) {
    List<MetadataVersion> versions = read(candidates(), progress);
    Optional<String> uuid =
        versions.stream()
            .max(Comparator.comparingLong(version -> version.lastUpdatedMillis().orElse(-1)))
            .flatMap(MetadataVersion::uuid);
    List<MetadataVersion> own =
        versions.stream()
            .filter(version -> version.uuid().isEmpty() || version.uuid().equals(uuid))
            .toList();
    Set<MetadataVersion> past = isOneSeries(own) ? Set.of() : Ancestors.among(own, progress);
    return own.stream()
        .sorted(
            Comparator.<MetadataVersion, Boolean>comparing(version -> !past.contains(version))
                .thenComparingLong(version -> version.number().orElse(-1))
                .thenComparing(version -> isHinted(version.file()))
                .thenComparingLong(version -> version.lastUpdatedMillis().orElse(-1))
                .reversed())
        .toList();
  }

  /**
   * Whether names and times agree on the order, as they usually do. That spares reading whole files
   * for their logs. Numbers start again when a table is registered in another kind of catalog.
   */
  private boolean isOneSeries(List<MetadataVersion> versions) {
    List<MetadataVersion> ordered = new ArrayList<>(versions);
    ordered.sort(Comparator.comparingLong(version -> number(version.file())));
    for (int i = 1; i < ordered.size(); i++) {
      MetadataVersion before = ordered.get(i - 1);
      MetadataVersion after = ordered.get(i);
      if (number(before.file()) == number(after.file())
          || before.name().startsWith("v") != after.name().startsWith("v")
          || before.lastUpdatedMillis().orElse(Long.MAX_VALUE)
              >= after.lastUpdatedMillis().orElse(-1)) {
        return false;
      }
    }
    return true;
  }

  public boolean isHinted(StoredFile file) {
    return hint.filter(each -> each.names(file.path())).isPresent();
  }

  /**
   * Returns the files that may be the newest. A second table or series in the folder shows as a
   * high number, a late file, a number used twice, or the last numbers before a gap.
   */
  private List<StoredFile> candidates() {
    Map<Long, Long> uses =
        files.stream().collect(Collectors.groupingBy(this::number, Collectors.counting()));
    return Stream.of(
            files.stream().limit(CANDIDATES),
            files.stream()
                .sorted(Comparator.comparing(StoredFile::modified).reversed())
                .limit(CANDIDATES),
            files.stream()
                .filter(file -> number(file) < 0 || uses.getOrDefault(number(file), 0L) > 1),
            files.stream()
                .filter(
                    file ->
                        !uses.containsKey(number(file) + 1)
                            || !uses.containsKey(number(file) + CANDIDATES)))
        .flatMap(Function.identity())
        .distinct()
        .toList();
  }

  private long number(StoredFile file) {
    return numbers.computeIfAbsent(file.path(), path -> MetadataVersion.numberOf(path).orElse(-1));
  }

  private static List<MetadataVersion> read(List<StoredFile> files, Progress progress) {
    return Concurrently.map(files, MetadataVersion::read, "Reading metadata files", progress);
  }
}
