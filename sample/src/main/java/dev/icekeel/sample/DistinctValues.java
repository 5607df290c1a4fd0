package dev.icekeel.sample;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.iceberg.GenericBlobMetadata;
import org.apache.iceberg.GenericStatisticsFile;
import org.apache.iceberg.IcebergBuild;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.puffin.Blob;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinCompressionCodec;
import org.apache.iceberg.puffin.PuffinWriter;
import org.apache.iceberg.puffin.StandardBlobTypes;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;

/** Writes a Puffin file with a Theta sketch of each top-level primitive column. */
final class DistinctValues {
  private static final int SEED = 9001;
  private static final short SEED_HASH = (short) 0x93CC;
  private static final int MAX_HASHES = 1024;

  private DistinctValues() {}

  static StatisticsFile write(Table table, Snapshot snapshot, List<Row> rows, String path) {
    Types.StructType type = table.schema().asStruct();
    List<StructLike> records =
        rows.stream()
            .<StructLike>map(
                row -> new InternalRecordWrapper(type).wrap(Records.toRecord(type, row)))
            .toList();
    PuffinWriter writer =
        Puffin.write(table.io().newOutputFile(path)).createdBy(IcebergBuild.fullVersion()).build();
    for (int i = 0; i < type.fields().size(); i++) {
      Types.NestedField column = type.fields().get(i);
      if (column.type().isPrimitiveType()) {
        TreeSet<Long> hashes = new TreeSet<>();
        for (StructLike record : records) {
          ByteBuffer bytes = Conversions.toByteBuffer(column.type(), record.get(i, Object.class));
          if (bytes != null && bytes.hasRemaining()) {
            hashes.add(
                MurmurHash3.hash128x64(ByteBuffers.toByteArray(bytes), 0, bytes.remaining(), SEED)[
                        0]
                    >>> 1);
          }
        }
        writer.add(sketch(column.fieldId(), snapshot, List.copyOf(hashes)));
      }
    }
    Io.run(writer::close);
    return new GenericStatisticsFile(
        snapshot.snapshotId(),
        path,
        writer.fileSize(),
        writer.footerSize(),
        GenericBlobMetadata.from(writer.writtenBlobsMetadata()));
  }

  /** The compact, ordered form of Apache DataSketches, serial version 3. */
  private static Blob sketch(int fieldId, Snapshot snapshot, List<Long> sorted) {
    int kept = Math.min(sorted.size(), MAX_HASHES);
    long theta = kept < sorted.size() ? sorted.get(kept) : Long.MAX_VALUE;
    ByteBuffer bytes = ByteBuffer.allocate(8 * (3 + kept)).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put(new byte[] {3, 3, 3, 0, 0, 0x1A})
        .putShort(SEED_HASH)
        .putInt(kept)
        .putFloat(1)
        .putLong(theta);
    sorted.subList(0, kept).forEach(bytes::putLong);
    long estimate = Math.round(kept / (theta / (double) Long.MAX_VALUE));
    return new Blob(
        StandardBlobTypes.APACHE_DATASKETCHES_THETA_V1,
        List.of(fieldId),
        snapshot.snapshotId(),
        snapshot.sequenceNumber(),
        bytes.flip(),
        PuffinCompressionCodec.ZSTD,
        Map.of("ndv", Long.toString(estimate)));
  }
}
