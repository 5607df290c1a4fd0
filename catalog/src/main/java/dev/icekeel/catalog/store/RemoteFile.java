package dev.icekeel.catalog.store;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.StoredFile;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One version of a file behind HTTP. A read gives bytes of that version, or fails. */
record RemoteFile(
    String path, String location, long length, Instant modified, String version, Origin origin)
    implements StoredFile {
  private static final Pattern CONTENT_RANGE =
      Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");
  private static final int LONGEST_REQUEST = 16 << 20;
  private static final String UNVERSIONED = "unversioned ";

  /** Sends the requests for one file. */
  interface Origin {
    StoreResponse send(StoreRequest request);

    /** Returns the exception for a response other than success. */
    DamagedFileException failure(StoreResponse response);
  }

  static RemoteFile open(String path, String location, Origin origin) {
    StoreResponse response = origin.send(StoreRequest.HEAD);
    if (!response.isSuccess() || lengthIn(response).isEmpty()) {
      // The answer to HEAD gives no reason, and a signed URL is good for GET alone.
      response = origin.send(StoreRequest.range(0, 1, Map.of()));
    }
    if (!response.isSuccess()) {
      throw origin.failure(response);
    }
    long length =
        lengthIn(response)
            .orElseThrow(
                () ->
                    Damage.unreachable(path, "cannot be read: the server does not tell its length")
                        .exception());
    return new RemoteFile(
        path,
        location,
        length,
        time(response, "Last-Modified").orElse(Instant.EPOCH),
        versionIn(response),
        origin);
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.empty();
  }

  @Override
  public byte[] read(long offset, int count) {
    if (offset < 0 || count < 0 || offset > length - count) {
      throw Damage.outOfRange(this, offset, count).exception();
    }
    if (count > 0 && count <= LONGEST_REQUEST) {
      return fetch(offset, count);
    }
    byte[] bytes = new byte[count];
    for (long done = 0; done < count; done += LONGEST_REQUEST) {
      byte[] piece = fetch(offset + done, (int) Math.min(LONGEST_REQUEST, count - done));
      System.arraycopy(piece, 0, bytes, (int) done, piece.length);
    }
    return bytes;
  }

  private byte[] fetch(long offset, int count) {
    StoreResponse response =
        origin.send(
            StoreRequest.range(
                offset, count, hasTag() ? Map.of("If-Match", List.of(version)) : Map.of()));
    if (response.status() == 412
        || response.status() == 416
        || (response.isSuccess() && isOtherVersion(response))) {
      throw Damage.unreachable(path, "changed while it was being read. Refresh, or run this again")
          .exception();
    }
    if (!response.isSuccess()) {
      throw origin.failure(response);
    }
    if (response.body().length != count
        || (response.status() == 206
            && !response.header("Content-Range").startsWith("bytes " + offset + "-"))) {
      throw Damage.unreachable(
              path, "cannot be read: the server sent other bytes than were asked for")
          .exception();
    }
    return response.body();
  }

  private boolean hasTag() {
    return version.startsWith("\"");
  }

  /** Not every server heeds If-Match. */
  private boolean isOtherVersion(StoreResponse response) {
    String tag = response.header("ETag");
    return lengthIn(response).orElse(length) != length
        || (hasTag()
            ? tag.startsWith("\"") && !tag.equals(version)
            : !modified.equals(Instant.EPOCH)
                && time(response, "Last-Modified").orElse(modified).getEpochSecond()
                    != modified.getEpochSecond());
  }

  /** A version that no cache has seen, for a file whose changes cannot be told. */
  static String unversioned() {
    return UNVERSIONED + UUID.randomUUID();
  }

  private static String versionIn(StoreResponse response) {
    if (response.header("ETag").startsWith("\"")) {
      return response.header("ETag");
    }
    // A time in whole seconds names a version only once that second is over.
    Instant now = time(response, "Date").orElse(Instant.MIN);
    return time(response, "Last-Modified")
        .filter(modified -> modified.plusSeconds(1).isBefore(now))
        .map(Instant::toString)
        .orElseGet(RemoteFile::unversioned);
  }

  private static OptionalLong lengthIn(StoreResponse response) {
    if (response.status() == 206) {
      Matcher range = CONTENT_RANGE.matcher(response.header("Content-Range"));
      return range.matches()
          ? OptionalLong.of(Long.parseLong(range.group(2)))
          : OptionalLong.empty();
    }
    String length = response.header("Content-Length");
    return length.matches("\\d{1,18}")
        ? OptionalLong.of(Long.parseLong(length))
        : OptionalLong.empty();
  }

  private static Optional<Instant> time(StoreResponse response, String header) {
    try {
      return Optional.of(
          DateTimeFormatter.RFC_1123_DATE_TIME.parse(response.header(header), Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
