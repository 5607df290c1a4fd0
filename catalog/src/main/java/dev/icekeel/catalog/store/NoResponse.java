package dev.icekeel.catalog.store;

import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Explains why a store gave no response. */
final class NoResponse {
  private NoResponse() {}

  static boolean isUnknownHost(IOException failure) {
    return causes(failure).anyMatch(UnresolvedAddressException.class::isInstance);
  }

  /** Takes the name of the setting that holds the address. */
  static String explain(IOException failure, URI uri, String setting) {
    String server = WebAddress.server(uri);
    if (isUnknownHost(failure)) {
      return "the host "
          + uri.getHost()
          + " is not known here. Check "
          + setting
          + ", your VPN and the proxy.";
    }
    if (causes(failure).anyMatch(CertificateException.class::isInstance)) {
      return "the certificate of "
          + server
          + " is not trusted ("
          + Secrets.maskEchoes(Refusal.reasonOf(failure))
          + "). For a private CA, give its file as ssl.cabundle.";
    }
    return switch (failure) {
      case HttpTimeoutException _ ->
          server
              + " does not answer in time. Try again, check "
              + setting
              + " and the proxy, or raise "
              + StoreClient.TIMEOUT
              + ".";
      case ConnectException _ ->
          "nothing answers at "
              + server
              + ". Check "
              + setting
              + " and its port, and that the server is running.";
      case SSLException _ ->
          "there is no secure connection to "
              + server
              + " ("
              + Secrets.maskEchoes(Refusal.reasonOf(failure))
              + "). Check whether "
              + setting
              + " should begin with http://.";
      default ->
          "the connection to "
              + server
              + " keeps breaking ("
              + Secrets.maskEchoes(Refusal.reasonOf(failure))
              + "). Check "
              + setting
              + " and any proxy.";
    };
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }
}
