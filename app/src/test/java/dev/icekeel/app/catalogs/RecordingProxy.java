package dev.icekeel.app.catalogs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * A loopback server that notes every request, and lets rules answer in place of the real server.
 */
public final class RecordingProxy implements AutoCloseable {
  private static final Set<String> OWN_HEADERS =
      Set.of(
          "host", "content-length", "connection", "transfer-encoding", "upgrade", "http2-settings");

  public record Call(String method, String target, Map<String, List<String>> headers, String body) {
    public String header(String name) {
      return String.join(",", headers.getOrDefault(name, List.of()));
    }

    public String path() {
      return target.replaceFirst("\\?.*", "");
    }
  }

  public record Answer(int status, Map<String, List<String>> headers, ByteBuffer body) {
    public static Answer of(int status, String body) {
      return new Answer(status, Map.of(), ByteBuffer.wrap(body.getBytes(UTF_8)));
    }

    Answer edited(Consumer<ObjectNode> edit) throws IOException {
      var json =
          (ObjectNode) new ObjectMapper().readTree(UTF_8.decode(body.duplicate()).toString());
      edit.accept(json);
      return of(status, json.toString());
    }
  }

  /** Throwing drops the connection. */
  public interface Rule {
    Answer answer(Call call, Callable<Answer> passOn) throws Exception;
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final List<Rule> rules = new CopyOnWriteArrayList<>();

  /** With nothing behind it. */
  public RecordingProxy() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
    with((_, _) -> Answer.of(404, ""));
  }

  public RecordingProxy(URI upstream) throws IOException {
    this();
    // Asking the upstream as if it were a proxy keeps the Host header, which signatures cover.
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(ProxySelector.of(new InetSocketAddress(upstream.getHost(), upstream.getPort())))
            .build();
    with(
        (call, _) -> {
          HttpRequest.Builder request =
              HttpRequest.newBuilder(URI.create(uri() + call.target()))
                  .method(call.method(), HttpRequest.BodyPublishers.ofString(call.body()));
          call.headers().keySet().stream()
              .filter(name -> !OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT)))
              .forEach(name -> request.header(name, call.header(name)));
          HttpResponse<byte[]> response =
              client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
          return new Answer(
              response.statusCode(), response.headers().map(), ByteBuffer.wrap(response.body()));
        });
  }

  /** A later rule sees a request first. */
  public RecordingProxy with(Rule rule) {
    rules.add(rule);
    return this;
  }

  public String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public List<Call> calls() {
    return calls;
  }

  private void handle(HttpExchange exchange) throws IOException {
    var call =
        new Call(
            exchange.getRequestMethod(),
            exchange.getRequestURI().toString(),
            exchange.getRequestHeaders(),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    calls.add(call);
    try (exchange) {
      Answer answer = apply(rules.size() - 1, call);
      exchange.getResponseHeaders().putAll(answer.headers());
      exchange.getResponseHeaders().remove("Transfer-Encoding");
      byte[] body = new byte[call.method().equals("HEAD") ? 0 : answer.body().remaining()];
      answer.body().get(0, body);
      exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  private Answer apply(int rule, Call call) throws Exception {
    return rules.get(rule).answer(call, () -> apply(rule - 1, call));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
