package dev.icekeel.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;

/** Passes connections on to a server on loopback, holding back whatever the client sends. */
final class DelayingRelay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());

  DelayingRelay(URI server, Duration delay) throws IOException {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                while (true) {
                  Socket client = listener.accept();
                  var upstream = new Socket(InetAddress.getLoopbackAddress(), server.getPort());
                  Thread.ofPlatform().daemon().start(() -> copy(client, upstream, delay));
                  Thread.ofPlatform().daemon().start(() -> copy(upstream, client, Duration.ZERO));
                }
              } catch (IOException _) {
                // The relay was closed.
              }
            });
  }

  String endpoint() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  private static void copy(Socket from, Socket to, Duration delay) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int count = from.getInputStream().read(buffer);
          count >= 0;
          count = from.getInputStream().read(buffer)) {
        Thread.sleep(delay);
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException | InterruptedException _) {
      // One side hung up, which ends both directions.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
