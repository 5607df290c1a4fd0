package dev.icekeel.repair.write;

import dev.icekeel.catalog.store.Locations;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/**
 * The only class that writes a repair's files, and it reaches one local folder. It takes paths as
 * the table records them, and puts them in a hidden folder that {@link #publish} renames, so the
 * repair appears whole or not at all.
 */
public final class OutputFolder implements FileIO {
  private static final long serialVersionUID = 1;
  private static final Pattern ALLOWED = Pattern.compile("(metadata|data)/\\w[\\w.-]*");

  private final transient Path target;
  private final transient Path unpublished;
  private final String location;
  private final transient List<String> files = new ArrayList<>();

  /** Takes a folder that the guard on writing has allowed, and the table's recorded location. */
  public OutputFolder(Path target, String location) throws IOException {
    this.target = target;
    this.location = location;
    if (Files.exists(target) && !isEmptyFolder(target)) {
      throw new Refusal(target + " already exists. Name a new or empty folder for the repair.");
    }
    Files.createDirectories(Objects.requireNonNull(target.getParent()));
    unpublished =
        Files.createDirectory(target.resolveSibling(".icekeel-repair-" + UUID.randomUUID()));
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> children = Files.list(path)) {
      return children.findAny().isEmpty();
    }
  }

  /** Where the files are until they are published. */
  public Path unpublished() {
    return unpublished;
  }

  /** Relative to the folder, in the order written. */
  public List<String> files() {
    return List.copyOf(files);
  }

  /** Starts a file, by its path relative to the table's folder. */
  OutputFile create(String relative) {
    return newOutputFile(Locations.child(location, relative));
  }

  @Override
  public OutputFile newOutputFile(String recorded) {
    String relative = relative(recorded);
    files.add(relative);
    Path file = unpublished.resolve(relative);
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new NewFile(recorded, org.apache.iceberg.Files.localOutput(file.toFile()));
  }

  @Override
  public InputFile newInputFile(String recorded) {
    return org.apache.iceberg.Files.localInput(unpublished.resolve(relative(recorded)).toFile());
  }

  @Override
  public void deleteFile(String recorded) {
    throw new UnsupportedOperationException("A repair deletes no file: " + recorded);
  }

  private String relative(String recorded) {
    return Locations.below(location, recorded)
        .filter(ALLOWED.asMatchPredicate())
        .orElseThrow(
            () ->
                new IllegalArgumentException(recorded + " would lie outside the repair's folder"));
  }

  public void publish() throws IOException {
    // This fails unless the folder is still empty.
    if (Files.isDirectory(target)) {
      Files.delete(target);
    }
    Files.move(unpublished, target, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Removes whatever was not published. */
  @Override
  public void close() {
    if (!Files.exists(unpublished)) {
      return;
    }
    try (Stream<Path> written = Files.walk(unpublished)) {
      for (Path path : written.toList().reversed()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A local file that Iceberg knows by its recorded path. It never replaces another. */
  private record NewFile(String location, OutputFile local) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      return local.create();
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return local.create();
    }

    @Override
    public InputFile toInputFile() {
      return local.toInputFile();
    }
  }
}
