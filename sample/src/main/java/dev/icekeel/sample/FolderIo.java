package dev.icekeel.sample;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Keeps in a local folder the files whose recorded paths start with a location. */
final class FolderIo implements FileIO {
  private static final long serialVersionUID = 1;

  private final String location;
  private final String folder;

  FolderIo(String location, Path folder) {
    this.location = location;
    this.folder = folder.toString();
  }

  Path resolve(String path) {
    return path.startsWith(location + "/")
        ? Path.of(folder, path.substring(location.length()))
        : Path.of(path);
  }

  @Override
  public InputFile newInputFile(String path) {
    return new Input(path, org.apache.iceberg.Files.localInput(resolve(path).toFile()));
  }

  @Override
  public OutputFile newOutputFile(String path) {
    return new Output(path, org.apache.iceberg.Files.localOutput(resolve(path).toFile()));
  }

  @Override
  public void deleteFile(String path) {
    Io.run(() -> Files.deleteIfExists(resolve(path)));
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private record Input(String location, InputFile local) implements InputFile {
    @Override
    public long getLength() {
      return local.getLength();
    }

    @Override
    public SeekableInputStream newStream() {
      return local.newStream();
    }

    @Override
    public boolean exists() {
      return local.exists();
    }
  }

  private record Output(String location, OutputFile local) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      return local.create();
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return local.createOrOverwrite();
    }

    @Override
    public InputFile toInputFile() {
      return new Input(location, local.toInputFile());
    }
  }
}
