package dev.icekeel.table.file.orc;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FileTail;
import dev.icekeel.table.file.Magic;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;

/** Decodes the postscript and then the footer that it points at. */
final class OrcFooterReader {
  private static final int MAX_FOOTER_BYTES = 100 << 20;

  /** A compressed chunk's header has 23 bits for its length. */
  private static final int MAX_BLOCK_BYTES = 1 << 23;

  private OrcFooterReader() {}

  /** Makes something of the postscript, the footer and the footer's place. */
  private interface TailDecoder<T> {
    T decode(OrcProto.PostScript script, OrcProto.Footer stored, ByteRange range)
        throws IOException;
  }

  static Reading<OrcFooter> read(StoredFile file) {
    return readTail(
        file, (script, stored, range) -> judge(file, stored, footer(script, stored, range)));
  }

  static List<List<OrcFooter.Column>> readStripeStatistics(StoredFile file) {
    return readTail(
        file,
        (script, stored, footerRange) -> {
          ByteRange range = statisticsRange(script, footerRange);
          if (range.length() == 0) {
            return List.of();
          }
          if (!range.liesWithin(0, file.length()) || range.length() > MAX_FOOTER_BYTES) {
            throw new IOException("impossible sizes");
          }
          byte[] bytes = inflate(script, file.read(range.offset(), (int) range.length()));
          List<List<OrcFooter.Column>> stripes = new ArrayList<>();
          for (var stripe : OrcProto.Metadata.parseFrom(bytes).getStripeStatsList()) {
            stripes.add(OrcTypeTree.of(stored, stripe.getColStatsList()));
          }
          return stripes;
        });
  }

  private static ByteRange statisticsRange(OrcProto.PostScript script, ByteRange footer) {
    return new ByteRange(footer.offset() - script.getMetadataLength(), script.getMetadataLength());
  }

  private static <T> T readTail(StoredFile file, TailDecoder<T> decoder) {
    var tail = new FileTail(file);
    long end = file.length() - 1;
    int size = end < 0 ? 0 : tail.read(new ByteRange(end, 1))[0] & 0xff;
    if (size < 3 || size > end || !Magic.ORC.isAt(tail.read(new ByteRange(end - 3, 3)), 0)) {
      throw Magic.ORC.missingFooter(file, "an ORC file").exception();
    }
    try {
      var script = OrcProto.PostScript.parseFrom(tail.read(new ByteRange(end - size, size)));
      var range = new ByteRange(end - size - script.getFooterLength(), script.getFooterLength());
      if (!range.liesWithin(0, end) || script.getCompressionBlockSize() > MAX_BLOCK_BYTES) {
        throw new IOException("impossible sizes");
      }
      if (range.length() > MAX_FOOTER_BYTES) {
        throw Damage.unsupported(file.path(), "has a footer above the limit of 100 MB").exception();
      }
      return decoder.decode(
          script, OrcProto.Footer.parseFrom(inflate(script, tail.read(range))), range);
    } catch (Refusal | CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw Damage.corrupt(file.path(), "has an ORC footer that does not decode").exception();
    }
  }

  private static byte[] inflate(OrcProto.PostScript script, byte[] bytes) throws IOException {
    var kind = CompressionKind.valueOf(script.getCompression().name());
    try (CompressionCodec codec = OrcCodecPool.getCodec(kind)) {
      var options =
          InStream.options()
              .withCodec(codec)
              .withBufferSize((int) script.getCompressionBlockSize());
      var chunk = new BufferChunk(ByteBuffer.wrap(bytes), 0);
      try (InStream input = InStream.create("footer", chunk, 0, bytes.length, options)) {
        return input.readNBytes(MAX_FOOTER_BYTES);
      }
    }
  }

  private static OrcFooter footer(
      OrcProto.PostScript script, OrcProto.Footer stored, ByteRange range) throws IOException {
    Map<String, String> keyValues = new LinkedHashMap<>();
    stored
        .getMetadataList()
        .forEach(item -> keyValues.put(item.getName(), item.getValue().toStringUtf8()));
    return new OrcFooter(
        stored.getNumberOfRows(),
        OrcTypeTree.of(stored, stored.getStatisticsList()),
        stored.getStripesList().stream().map(OrcFooterReader::stripe).toList(),
        script.getCompression().name().toLowerCase(Locale.ROOT),
        OrcUtils.getSoftwareVersion(stored.getWriter(), stored.getSoftwareVersion()).strip(),
        Collections.unmodifiableMap(keyValues),
        statisticsRange(script, range),
        range);
  }

  private static OrcFooter.Stripe stripe(OrcProto.StripeInformation stored) {
    var index = new ByteRange(stored.getOffset(), stored.getIndexLength());
    var data = new ByteRange(index.end(), stored.getDataLength());
    return new OrcFooter.Stripe(
        stored.getNumberOfRows(), index, data, new ByteRange(data.end(), stored.getFooterLength()));
  }

  private static Reading<OrcFooter> judge(
      StoredFile file, OrcProto.Footer stored, OrcFooter footer) {
    if (stored.hasEncryption()) {
      return new Reading.Partial<>(footer, Damage.encrypted(file.path()));
    }
    long dataEnd = footer.range().offset();
    return footer.stripes().stream().allMatch(stripe -> stripe.range().liesWithin(0, dataEnd))
        ? new Reading.Whole<>(footer)
        : new Reading.Partial<>(
            footer, Damage.corrupt(file.path(), "lists a stripe beyond the end of its data"));
  }
}
