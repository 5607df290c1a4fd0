package dev.icekeel.query;

import dev.icekeel.table.Table;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which local folders belong to tables, so that nothing is ever written there. */
final class TableFolders {
  private TableFolders() {}

  /** The table's metadata file, and the folders that it names, as far as they are local. */
  static List<Path> of(Table table) {
    return Stream.concat(
            table.metadataFile().localPath().stream(),
            table.metadata().folders().stream().flatMap(path -> local(table, path).stream()))
        .toList();
  }

  private static Optional<Path> local(Table table, String recorded) {
    try {
      return Optional.of(Path.of(table.storage().resolve(recorded))).filter(Path::isAbsolute);
    } catch (Refusal | InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** The folder that holds a real path, if it is one of those known or looks like any table's. */
  static Optional<Path> around(Path file, Set<Path> known) throws IOException {
    for (Path folder : known) {
      if (Files.exists(folder) && file.startsWith(folder.toRealPath())) {
        return Optional.of(folder);
      }
    }
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      Path metadata = folder.resolve("metadata");
      if (Files.isDirectory(metadata) && Files.isReadable(metadata)) {
        try (var files = Files.newDirectoryStream(metadata, "{*.metadata.json*,snap-*.avro}")) {
          if (files.iterator().hasNext()) {
            return Optional.of(folder);
          }
        }
      }
    }
    return Optional.empty();
  }
}
