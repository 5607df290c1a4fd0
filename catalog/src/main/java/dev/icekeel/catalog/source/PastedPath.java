package dev.icekeel.catalog.source;

import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.table.io.Reading;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Paths as people type, paste and drop them. */
public final class PastedPath {
  private PastedPath() {}

  /** An absolute local path, or a URL without a trailing slash. */
  public static String clean(String text) {
    String path = unquoted(text);
    if (!Locations.isLocal(path)) {
      return Locations.withoutTrailingSlash(path);
    }
    String plain =
        Locations.plain(path)
            .replaceFirst(
                "^~(?=$|[/\\\\])", Matcher.quoteReplacement(System.getProperty("user.home")));
    // What exists as written wins; then a file manager's URL, then a shell's escapes.
    String found =
        Stream.of(
                text.isBlank() ? plain : text,
                plain,
                Secrets.percentDecoded(plain),
                plain.replaceAll("\\\\(?=[ ()&'])", ""),
                plain.replace('\\', '/'))
            .filter(PastedPath::exists)
            .findFirst()
            .orElse(plain);
    boolean isForeignDrive = found.matches("[A-Z]:/.*") && !Locations.file(found).isAbsolute();
    return isForeignDrive ? found : Locations.file(found).toAbsolutePath().normalize().toString();
  }

  /** Also drops the quote that cmd.exe leaves of a path that ends in a backslash. */
  static String unquoted(String text) {
    return trimmed(trimmed(text).replaceFirst("^[\"'`“‘](.*)[\"'`”’]$", "$1"))
        .replaceFirst("^([^\"]+)\"$", "$1");
  }

  /** Chat programs add unbreakable spaces, and Windows' file properties an invisible mark. */
  private static String trimmed(String text) {
    return text.replaceAll("^[\\h\\v\\p{Cf}]+|(?<![\\h\\v\\p{Cf}])[\\h\\v\\p{Cf}]+$", "");
  }

  private static boolean exists(String path) {
    return Reading.of(() -> Files.exists(Locations.file(path))).decoded().orElse(false);
  }
}
