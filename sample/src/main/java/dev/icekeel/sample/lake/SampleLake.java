package dev.icekeel.sample.lake;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Writes the sample lake: {@code catalog.db} and the {@code warehouse} beside it. */
public final class SampleLake {
  private SampleLake() {}

  /** Takes the lake's folder. Does nothing if the lake there is newer than this code. */
  public static void main(String[] args) throws IOException, URISyntaxException {
    if (args.length != 1) {
      throw new IllegalArgumentException("Usage: SampleLake FOLDER");
    }
    Path folder = Path.of(args[0]);
    if (!isNewerThanCode(folder.resolve(Lake.CATALOG))) {
      Lake.write(folder);
    }
  }

  private static boolean isNewerThanCode(Path catalog) throws IOException, URISyntaxException {
    Path code =
        Path.of(SampleLake.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    long written = catalog.toFile().lastModified();
    try (Stream<Path> files = Files.walk(code)) {
      return written > 0 && files.allMatch(file -> file.toFile().lastModified() < written);
    }
  }
}
