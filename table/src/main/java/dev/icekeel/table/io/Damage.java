package dev.icekeel.table.io;

/**
 * Why a file, or part of it, cannot be read.
 *
 * @param file the path as the table records it
 * @param detail completes "the file …", as in "ends inside its block of entries"
 */
public record Damage(Kind kind, String file, String detail) {
  public enum Kind {
    /** The store says that there is no such file. */
    MISSING,
    /** The bytes are cut short, or are not what the format requires. */
    CORRUPT,
    /** Forbidden, timed out or out of reach: nothing is known about the file itself. */
    UNREACHABLE,
    ENCRYPTED,
    /** The bytes decode, but the specification gives an entry no meaning for a scan. */
    UNDEFINED,
    /** Perhaps valid, but beyond a limit or a feature of Icekeel. */
    UNSUPPORTED
  }

  public static Damage missing(String file) {
    return new Damage(Kind.MISSING, file, "does not exist");
  }

  public static Damage corrupt(String file, String detail) {
    return new Damage(Kind.CORRUPT, file, detail);
  }

  public static Damage unreachable(String file, String detail) {
    return new Damage(Kind.UNREACHABLE, file, detail);
  }

  public static Damage unsupported(String file, String detail) {
    return new Damage(Kind.UNSUPPORTED, file, detail);
  }

  public static Damage undefined(String file, String detail) {
    return new Damage(Kind.UNDEFINED, file, detail);
  }

  public static Damage encrypted(String file) {
    return new Damage(Kind.ENCRYPTED, file, "is encrypted, and Icekeel holds no keys");
  }

  /** A read that would leave the file. */
  public static Damage outOfRange(StoredFile file, long offset, long length) {
    return corrupt(
        file.path(),
        "ends at byte "
            + file.length()
            + ", so it has no "
            + length
            + " bytes at offset "
            + offset);
  }

  /** Whether the file itself is to blame, and not the way to it or a limit of Icekeel. */
  public boolean isFault() {
    return kind == Kind.MISSING || kind == Kind.CORRUPT;
  }

  public String message() {
    return file + " " + detail + (detail.endsWith(".") ? "" : ".");
  }

  public DamagedFileException exception() {
    return new DamagedFileException(this);
  }

  /** Ends work that cannot go on without the file. */
  @SuppressWarnings("DoNotCallSuggester") // It is meant to be called, as a handler of damage.
  public void refuse() {
    throw exception();
  }
}
