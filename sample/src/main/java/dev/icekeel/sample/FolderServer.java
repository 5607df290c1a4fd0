package dev.icekeel.sample;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves a folder on loopback as a store would, with ranges and versions, and notes what is
 * downloaded.
 */
public final class FolderServer implements AutoCloseable {
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");

  private final Path folder;
  private final Duration delay;
  private final HttpServer server;
  private final List<String> downloads = new ArrayList<>();

  /** Every answer waits for the delay. */
  public FolderServer(Path folder, Duration delay) throws IOException {
    this.folder = folder;
    this.delay = delay;
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 512, "/", this::answer);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.start();
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/table";
  }

  /** The name of the file of each GET since the last call. */
  public synchronized List<String> takeDownloads() {
    List<String> taken = List.copyOf(downloads);
    downloads.clear();
    return taken;
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Thread.sleep(delay);
      Path file =
          folder
              .resolve(exchange.getRequestURI().getPath().replaceFirst("^/table/", ""))
              .normalize();
      if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      exchange.getResponseHeaders().set("ETag", "\"" + Files.getLastModifiedTime(file) + "\"");
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.getResponseHeaders().set("Content-Length", Long.toString(Files.size(file)));
        exchange.sendResponseHeaders(200, -1);
      } else {
        send(file, exchange);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void send(Path file, HttpExchange exchange) throws IOException {
    synchronized (this) {
      downloads.add(file.getFileName().toString());
    }
    byte[] bytes = Files.readAllBytes(file);
    Matcher range = RANGE.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Range")));
    boolean isPart = range.matches();
    int start = isPart ? Integer.parseInt(range.group(1)) : 0;
    int end = isPart ? Math.min(bytes.length, Integer.parseInt(range.group(2)) + 1) : bytes.length;
    if (isPart) {
      exchange
          .getResponseHeaders()
          .set("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + bytes.length);
    }
    exchange.sendResponseHeaders(isPart ? 206 : 200, end - start);
    exchange.getResponseBody().write(bytes, start, end - start);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
