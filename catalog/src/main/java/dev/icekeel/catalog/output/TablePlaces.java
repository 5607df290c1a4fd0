package dev.icekeel.catalog.output;

import dev.icekeel.catalog.store.Locations;
import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The places on this machine that one table uses. */
final class TablePlaces {
  /** Earlier names of {@code write.data.path}. */
  private static final List<String> OLDER_PROPERTIES =
      List.of("write.object-storage.path", "write.folder-storage.path");

  private final Table table;
  private final Progress progress;

  TablePlaces(Table table, Progress progress) {
    this.table = table;
    this.progress = progress;
  }

  /** The metadata file and the folders that it names. Those of a copy's original are among them. */
  List<Path> named() {
    List<String> folders = new ArrayList<>(table.metadata().folders());
    for (String property : OLDER_PROPERTIES) {
      Optional.ofNullable(table.metadata().properties().get(property)).ifPresent(folders::add);
    }
    return Stream.concat(
            table.metadataFile().localPath().stream(), folders.stream().flatMap(this::local))
        .distinct()
        .toList();
  }

  /**
   * A named place that the destination overlaps, or a link in one that leads to the destination.
   */
  Optional<Path> folderAt(Destination destination) throws IOException {
    for (Path place : named()) {
      Optional<Path> found =
          destination.overlaps(place) ? Optional.of(place) : linkIn(place, destination);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<Path> linkIn(Path folder, Destination destination) throws IOException {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    Path root = folder.toRealPath();
    boolean exists = destination.exists();
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
              throws IOException {
            if (!Files.isSymbolicLink(directory)) {
              return FileVisitResult.CONTINUE;
            }
            // A link to a folder above the table does not make that folder the table's.
            return root.startsWith(directory.toRealPath())
                ? FileVisitResult.SKIP_SUBTREE
                : test(directory);
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            progress.checkCancelled();
            return exists || attributes.isSymbolicLink() ? test(file) : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
          }

          private FileVisitResult test(Path place) {
            if (!destination.overlaps(place)) {
              return FileVisitResult.CONTINUE;
            }
            found.add(place);
            return FileVisitResult.TERMINATE;
          }
        });
    return found.stream().findFirst();
  }

  /** A file at the destination that the metadata or any snapshot lists, wherever it lies. */
  Optional<Path> listedFileAt(Destination destination, Consumer<Damage> onDamage) {
    TableMetadata metadata = table.metadata();
    List<String> files = new ArrayList<>();
    metadata.metadataLog().forEach(entry -> files.add(entry.file()));
    metadata.statistics().forEach(file -> files.add(file.path()));
    metadata.partitionStatistics().forEach(file -> files.add(file.path()));
    metadata
        .snapshots()
        .listed()
        .forEach(snapshot -> snapshot.manifestList().ifPresent(files::add));
    ManifestWalk walk = ManifestWalk.ofAllSnapshots(table, progress, onDamage);
    walk.listed().forEach(manifest -> files.add(manifest.path()));
    try (Stream<ManifestEntry> entries = walk.entries()) {
      return Stream.concat(files.stream(), entries.map(ManifestEntry::path))
          .flatMap(this::local)
          .filter(destination::overlaps)
          .findFirst();
    }
  }

  /** Where a recorded path is read from, and where it was recorded, as far as those are local. */
  private Stream<Path> local(String recorded) {
    Stream<String> resolved =
        Reading.of(() -> table.storage().resolve(recorded)).decoded().stream();
    return Stream.concat(resolved, Stream.of(recorded).filter(path -> !Locations.isRemote(path)))
        .distinct()
        .filter(Locations::isLocal)
        .flatMap(path -> Reading.of(() -> Locations.file(path)).decoded().stream())
        .filter(Path::isAbsolute);
  }
}
