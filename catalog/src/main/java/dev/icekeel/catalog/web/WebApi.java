package dev.icekeel.catalog.web;

import dev.icekeel.catalog.ConnectionFailure;
import dev.icekeel.table.Progress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** One server, and the sign-in and headers that are meant for it and go nowhere else. */
public final class WebApi {
  private final URI base;
  private final Transport transport;
  private final SignIn signIn;
  private final Map<String, String> headers;

  public WebApi(URI base, Transport transport, SignIn signIn, Map<String, String> headers) {
    this.base = base;
    this.transport = transport;
    this.signIn = signIn;
    this.headers = Map.copyOf(headers);
  }

  /** Signs in as the user's properties say, and sends each {@code header.NAME} among them. */
  public static WebApi of(URI base, Map<String, String> properties) {
    var transport = new Transport(properties);
    Map<String, String> headers = new HashMap<>();
    properties.forEach(
        (key, value) -> {
          if (key.startsWith("header.") && !value.isEmpty()) {
            headers.put(key.substring("header.".length()), value);
          }
        });
    return new WebApi(
        base,
        transport,
        SignIn.of(properties, Urls.join(base, "v1/oauth/tokens", Map.of()), transport),
        headers);
  }

  /** The same connection under a token that a server gave for use at an address. */
  public WebApi withToken(URI address, String token) {
    return new WebApi(
        address,
        transport,
        SignIn.bearer(token),
        Urls.isSameServer(base, address) ? headers : Map.of());
  }

  public URI base() {
    return base;
  }

  public String signInAdvice() {
    return signIn.advice();
  }

  public Reply get(String path, Map<String, String> query, Progress progress) {
    return send(Request.get(Urls.join(base, path, query)), progress);
  }

  /** Any answer but "who are you?", which is refused once renewing has been tried. */
  public Reply send(Request request, Progress progress) {
    if (!Urls.isSameServer(base, request.uri())) {
      return transport.send(request, progress);
    }
    Request signed = signIn.apply(request.with(headers), progress);
    Reply reply = transport.send(signed, progress);
    if (reply.isUnauthorized() && signIn.renewAfter(signed)) {
      reply = transport.send(signIn.apply(request.with(headers), progress), progress);
    }
    if (reply.isUnauthorized()
        || (reply.status() == 403 && signIn instanceof SigV4 && isAboutSignature(reply))) {
      throw reply.failure(ConnectionFailure.Stage.SIGN_IN, signIn.advice());
    }
    return reply;
  }

  /** AWS answers 403 both to a bad signature and to a good one that lacks a permission. */
  private static boolean isAboutSignature(Reply reply) {
    return reply.explanation().matches("(?i)|.*(signature|credential|token).*");
  }
}
