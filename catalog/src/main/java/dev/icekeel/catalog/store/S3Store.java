package dev.icekeel.catalog.store;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.CurrentWork;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** S3 and the stores that speak its protocol. */
final class S3Store implements Store {
  private final S3Requests requests;

  S3Store(StoreAccess access) {
    requests = new S3Requests(access);
  }

  @Override
  public StoredFile open(String text) {
    S3Path path = S3Path.of(text);
    if (path.key().isEmpty()) {
      throw Damage.corrupt(text, "is a bucket, not a file").exception();
    }
    return RemoteFile.open(text, path.location(), new S3Object(path, requests, ""));
  }

  @Override
  public List<StoredFile> list(String folder, Progress progress) {
    return listing(S3Path.of(folder), "", progress).files();
  }

  @Override
  public Children children(String folder, Progress progress) {
    return listing(S3Path.of(folder), "&delimiter=%2F", progress);
  }

  @Override
  public String resolve(String path) {
    return S3Path.of(path).location();
  }

  @Override
  public int parallelism() {
    return StoreClient.PARALLELISM;
  }

  private Children listing(S3Path folder, String delimiter, Progress progress) {
    String query =
        "?list-type=2&encoding-type=url&prefix="
            + SdkHttpUtils.urlEncode(folder.prefix())
            + delimiter;
    var found = new Children(new ArrayList<>(), new ArrayList<>());
    Set<String> tokens = new HashSet<>();
    S3Document page = page(folder, query, progress);
    add(page, folder, found);
    while (page.get("IsTruncated").equals("true")) {
      progress.report("Listing files", found.files().size(), 0);
      String token = page.get("NextContinuationToken");
      if (token.isEmpty() || !tokens.add(token)) {
        throw unlistable(folder, "the store does not give the rest of the listing");
      }
      page = page(folder, query + "&continuation-token=" + SdkHttpUtils.urlEncode(token), progress);
      add(page, folder, found);
    }
    return found;
  }

  private S3Document page(S3Path folder, String query, Progress progress) {
    try {
      StoreResponse response = requests.send(folder, query, StoreRequest.LISTING, progress);
      S3Document page = S3Document.of(response);
      if (!response.isSuccess() || !page.name().startsWith("ListBucket")) {
        throw requests.errors().listFailure(folder, response, page);
      }
      return page;
    } catch (IOException e) {
      throw unlistable(folder, requests.errors().outage(folder, e));
    }
  }

  private void add(S3Document page, S3Path folder, Children found) {
    Function<String, S3Path> pathOf =
        key ->
            folder.withKey(
                page.get("EncodingType").equals("url")
                    ? URLDecoder.decode(key, StandardCharsets.UTF_8)
                    : key);
    try {
      for (S3Document prefix : page.all("CommonPrefixes")) {
        String below = pathOf.apply(prefix.get("Prefix")).text();
        // A doubled slash makes a folder without a name, which would lead back to this one.
        if (!below.endsWith("//")) {
          found.folders().add(Locations.withoutTrailingSlash(below));
        }
      }
      for (S3Document object : page.all("Contents")) {
        S3Path path = pathOf.apply(object.get("Key"));
        // Consoles and Hadoop mark a folder with an empty object.
        if (!path.key().endsWith("/")) {
          found.files().add(listed(path, object, requests, ""));
        }
      }
    } catch (IllegalArgumentException | DateTimeParseException e) {
      throw unlistable(folder, "the store's listing is malformed (" + Refusal.reasonOf(e) + ")");
    }
  }

  /** An object of a listing. The query is empty, or names the version to read. */
  static StoredFile listed(S3Path path, S3Document object, S3Requests requests, String query) {
    String tag = object.get("ETag").replace("\"", "");
    return new RemoteFile(
        path.text(),
        path.location(),
        Long.parseLong(object.get("Size")),
        OffsetDateTime.parse(object.get("LastModified")).toInstant(),
        tag.isEmpty() ? RemoteFile.unversioned() : "\"" + tag + "\"",
        new S3Object(path, requests, query));
  }

  static DamagedFileException unlistable(S3Path folder, String reason) {
    return Damage.unreachable(folder.text(), "cannot be listed: " + reason).exception();
  }

  private record S3Object(S3Path path, S3Requests requests, String query)
      implements RemoteFile.Origin {
    @Override
    public StoreResponse send(StoreRequest request) {
      try {
        StoreResponse response = requests.send(path, query, request, CurrentWork.CANCELLATION);
        // A web console answers any path with its front page, which must not pass for the file.
        if (response.isSuccess()
            && response.header("Content-Type").startsWith("text/html")
            && response.header("x-amz-request-id").isEmpty()) {
          throw failure(response);
        }
        return response;
      } catch (IOException e) {
        throw Damage.unreachable(
                path.text(), "cannot be read: " + requests.errors().outage(path, e))
            .exception();
      }
    }

    @Override
    public DamagedFileException failure(StoreResponse response) {
      return requests.errors().readFailure(path, response);
    }
  }
}
