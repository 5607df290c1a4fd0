package dev.icekeel.app.catalogs;

import java.util.Map;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Lets Iceberg Java read from MinIO. It fails a test that would write or purge. */
public final class MinioFiles implements FileIO {
  private static final long serialVersionUID = 1;

  @Override
  public InputFile newInputFile(String location) {
    try {
      return new InMemoryInputFile(location, Aws.get(location));
    } catch (NotFoundException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new AssertionError("Wrote " + location);
  }

  @Override
  public void deleteFile(String location) {
    throw new AssertionError("Purged " + location);
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }
}
