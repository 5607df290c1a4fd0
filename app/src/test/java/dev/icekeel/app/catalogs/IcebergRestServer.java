package dev.icekeel.app.catalogs;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;

/** Iceberg's own REST servlet on loopback, serving a lake. */
public final class IcebergRestServer implements AutoCloseable {
  private final InMemoryCatalog catalog = new InMemoryCatalog();
  private final InMemoryFileIO files = new InMemoryFileIO();
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  public IcebergRestServer(ServedLake lake) throws Exception {
    catalog.initialize("test", Map.of());
    for (ServedLake.Entry entry : lake.entries()) {
      files.addFile(entry.location(), Files.readAllBytes(lake.fileOf(entry.location())));
      register(entry);
    }
    serve(catalog);
  }

  /** Serves another catalog, which the caller fills and closes. */
  IcebergRestServer(Catalog other) throws Exception {
    serve(other);
  }

  private void serve(Catalog served) throws Exception {
    var context = new ServletContextHandler();
    context.addServlet(
        new ServletHolder(new RESTCatalogServlet(new RESTCatalogAdapter(served))), "/*");
    context.getServletHandler().setDecodeAmbiguousURIs(true);
    server
        .getConnectors()[0]
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .setUriCompliance(UriCompliance.UNSAFE);
    server.setHandler(context);
    server.start();
  }

  void register(ServedLake.Entry entry) {
    String[] levels = entry.namespace().split("\\.", -1);
    for (int depth = 1; depth <= levels.length; depth++) {
      Namespace namespace = Namespace.of(Arrays.copyOf(levels, depth));
      if (!catalog.namespaceExists(namespace)) {
        catalog.createNamespace(namespace);
      }
    }
    TableIdentifier identifier = TableIdentifier.of(Namespace.of(levels), entry.name());
    if (entry.isView()) {
      catalog.registerView(identifier, entry.location());
    } else {
      catalog.registerTable(identifier, entry.location());
    }
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + server.getURI().getPort());
  }

  @Override
  public void close() throws Exception {
    server.stop();
  }
}
