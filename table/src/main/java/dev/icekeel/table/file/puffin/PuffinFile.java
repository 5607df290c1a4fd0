package dev.icekeel.table.file.puffin;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The blobs of a Puffin file.
 *
 * @param footer absent where deletion vectors were found without one
 */
public record PuffinFile(
    List<Blob> blobs, Map<String, String> properties, Optional<Footer> footer) {

  /** Where the footer's JSON is: a magic precedes it; its size, flags and a magic follow. */
  public record Footer(ByteRange payload, boolean compressed) {}

  /**
   * Partial where a blob lies outside the file or lacks a required field, or where the footer is
   * lost but deletion vectors, which state their own length, can still be found.
   */
  public static Reading<PuffinFile> read(StoredFile file) {
    return Reading.attempt(() -> PuffinReader.read(file));
  }

  /** A blob's bytes, decompressed. */
  public static Reading<ByteBuffer> content(StoredFile file, Blob blob) {
    return Reading.of(() -> ByteBuffer.wrap(PuffinReader.content(file, blob)));
  }

  public Optional<String> createdBy() {
    return Optional.ofNullable(properties.get("created-by"));
  }
}
