package dev.icekeel.table.file.parquet;

import java.io.ByteArrayInputStream;
import org.apache.parquet.format.InterningProtocol;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Decodes Parquet's structures. Its own Util allocates whatever length a damaged list claims. */
final class Thrift {
  interface Structure {
    void read(TProtocol protocol) throws TException;
  }

  private Thrift() {}

  /** Fills a structure, and says whether the bytes were one. */
  static boolean read(ByteArrayInputStream input, Structure structure) {
    int limit = input.available();
    try {
      var transport = new TIOStreamTransport(new TConfiguration(), input);
      structure.read(new InterningProtocol(new TCompactProtocol(transport, limit, limit)));
      return true;
    } catch (TException | RuntimeException | StackOverflowError e) {
      // Thrift skips unknown fields by recursion, and its limit on depth is a global setting.
      return false;
    }
  }
}
