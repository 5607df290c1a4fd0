package dev.icekeel.query.engine;

import dev.icekeel.catalog.settings.CacheFolder;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.invoke.MethodHandles;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Objects;
import java.util.jar.JarEntry;
import org.duckdb.DuckDBColumnType;

/**
 * Loads DuckDB's library from the user's cache. Left to itself, the driver unpacks 70 MB from its
 * jar at every start, and it has no setting against that; so its loader is defined here with an
 * empty body. Wherever this does not work, the driver loads the library in its own way.
 */
public final class NativeLibrary {
  private static final String LOADER = "/org/duckdb/DuckDBNative.class";
  private static boolean attempted;

  private NativeLibrary() {}

  /** Returns once the driver may be used. */
  public static synchronized void load() {
    if (attempted) {
      return;
    }
    attempted = true;
    try {
      URL packed = DuckDBColumnType.class.getResource("/" + fileName());
      if (packed != null && packed.openConnection() instanceof JarURLConnection jar) {
        byte[] loader = idleLoader();
        System.load(unpacked(jar, CacheFolder.ofUser().resolve("duckdb")).toString());
        MethodHandles.privateLookupIn(DuckDBColumnType.class, MethodHandles.lookup())
            .defineClass(loader);
      }
    } catch (IOException | IllegalAccessException | LinkageError e) {
      System.getLogger(NativeLibrary.class.getName())
          .log(System.Logger.Level.DEBUG, "DuckDB will unpack its own library", e);
    }
  }

  private static byte[] idleLoader() throws IOException {
    try (InputStream bytes =
        Objects.requireNonNull(DuckDBColumnType.class.getResourceAsStream(LOADER))) {
      ClassTransform emptyLoading =
          ClassTransform.transformingMethods(
              method -> method.methodName().equalsString("loadNativeLibrary"),
              (method, part) -> {
                if (part instanceof CodeModel) {
                  method.withCode(CodeBuilder::return_);
                } else {
                  method.with(part);
                }
              });
      return ClassFile.of()
          .transformClass(ClassFile.of().parse(bytes.readAllBytes()), emptyLoading);
    }
  }

  private static String fileName() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    return "libduckdb_java.so_"
        + (system.startsWith("windows") ? "windows" : system.startsWith("mac") ? "macos" : system)
        + (processor.equals("aarch64") ? "_arm64" : "_" + processor);
  }

  private static Path unpacked(JarURLConnection jar, Path folder) throws IOException {
    JarEntry entry = jar.getJarEntry();
    Path library = folder.resolve("libduckdb_java-" + Long.toHexString(entry.getCrc()) + ".so");
    if (!Files.isRegularFile(library) || Files.size(library) != entry.getSize()) {
      Path unfinished = Files.createTempFile(Files.createDirectories(folder), "unpacking", null);
      try (InputStream bytes = jar.getInputStream()) {
        Files.copy(bytes, unfinished, StandardCopyOption.REPLACE_EXISTING);
        Files.move(unfinished, library, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(unfinished);
      }
    }
    return library.toAbsolutePath();
  }
}
