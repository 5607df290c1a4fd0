package dev.icekeel.table.file;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** The bytes by which a kind of file announces itself. */
public enum Magic {
  PARQUET("PAR1"),
  ENCRYPTED_PARQUET("PARE"),
  /** Iceberg's AES-GCM stream, which wraps a whole file of any kind. */
  ENCRYPTED_STREAM("AGS1"),
  PUFFIN("PFA1"),
  AVRO("Obj\u0001"),
  ORC("ORC");

  private final String text;

  Magic(String text) {
    this.text = text;
  }

  public int length() {
    return text.length();
  }

  public boolean isAt(byte[] bytes, int offset) {
    return offset >= 0
        && offset <= bytes.length - length()
        && text.equals(new String(bytes, offset, length(), StandardCharsets.ISO_8859_1));
  }

  /** The magic that the file starts with, if it is one of these. */
  public static Optional<Magic> atStartOf(StoredFile file) {
    byte[] start = file.read(0, (int) Math.min(4, file.length()));
    return Arrays.stream(values()).filter(magic -> magic.isAt(start, 0)).findFirst();
  }

  /** The damage of a file that should end in this format's footer and does not. */
  public Damage missingFooter(StoredFile file, String format) {
    if (file.length() == 0) {
      return Damage.corrupt(file.path(), "is empty");
    }
    Magic found = atStartOf(file).orElse(null);
    if (found == ENCRYPTED_STREAM || found == ENCRYPTED_PARQUET) {
      return Damage.encrypted(file.path());
    }
    return Damage.corrupt(
        file.path(),
        found == this
            ? "starts as %s but has no footer: it is cut short, or its writer never closed it"
                .formatted(format)
            : "is not %s: it does not start with %s".formatted(format, text));
  }
}
