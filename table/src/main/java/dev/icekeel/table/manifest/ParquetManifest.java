package dev.icekeel.table.manifest;

import dev.icekeel.table.avro.AvroRecords;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.LoadedFile;
import dev.icekeel.table.io.ParquetInput;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.io.StoredInput;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.avro.InternalWriter;
import org.apache.iceberg.data.parquet.InternalReader;
import org.apache.iceberg.parquet.ParquetReader;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.expressions.Expressions;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import java.io.ByteArrayOutputStream;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads a manifest that is stored as Parquet, as in the draft of format version 4. Its entries have
 * the fields of an Avro manifest, so they are put into Avro's encoding in memory: one set of
 * accessors then serves both formats, and the cache holds both as compactly.
 */
public final class ParquetManifest {
  private static final int STATUS = 0;
  private static final int DATA_FILE = 2;

  /** The draft's root manifests and their leaves have this field in place of the two above. */
  private static final int TRACKING = 147;

  private ParquetManifest() {}

  /** Whether a Parquet file has the columns of a manifest. */
  public static boolean isManifest(ParquetFooter footer) {
    return hasColumn(footer, STATUS, "status") && hasColumn(footer, DATA_FILE, "data_file");
  }

  /** Reads every entry, or those before the first damage. */
  static Reading<AvroRecords> read(LoadedFile file) {
    ParquetFooter footer = footerOf(file);
    if (!isManifest(footer)) {
      throw Damage.corrupt(file.path(), "is not a manifest: it is Parquet with no field status").exception();
    }
    long inflated = footer.rowGroups().stream().mapToLong(RowGroup::uncompressedBytes).sum();
    Limits.FILE_BYTES.check(inflated, file.path(), "inflates to");
    try {
      return transcode(file, footer);
    } catch (Refusal | CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw damaged(file, e).exception();
    }
  }

  /** Refuses a file in the layout that the draft plans, which no release of Iceberg writes yet. */
  static ParquetFooter footerOf(StoredFile file) {
    ParquetFooter footer = ParquetFooter.read(file).orRefuse();
    if (hasColumn(footer, TRACKING, "tracking")) {
      throw Damage.unsupported(file.path(), "belongs to a tree of root and leaf manifests, a part of the draft of format version 4 that is not supported").exception();
    }
    return footer;
  }

  private static Reading<AvroRecords> transcode(LoadedFile file, ParquetFooter footer) throws IOException {
    ParquetReadOptions options =
        ParquetReadOptions.builder(new HadoopParquetConfiguration(new Configuration(false)))
            .usePageChecksumVerification(true)
            .build();
    Schema schema;
    try (var reader = new ParquetFileReader(new ParquetInput(file), options)) {
      schema = ParquetSchemaUtil.convert(reader.getFileMetaData().getSchema());
    }
    var avroSchema = AvroSchemaUtil.convert(schema, "manifest_entry");
    InternalWriter<StructLike> writer = InternalWriter.create(avroSchema);
    var encoded = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().binaryEncoder(encoded, null);
    int count = 0;
    Optional<Damage> damage = Optional.empty();
    try (var entries = new ParquetReader<StructLike>(new StoredInput(file), schema, options,
            stored -> InternalReader.create(schema, stored), null, Expressions.alwaysTrue(), true, true)) {
      for (StructLike entry : entries) {
        writer.write(entry, encoder);
        Limits.FILE_BYTES.check(encoded.size(), file.path(), "inflates to");
        count++;
      }
    } catch (Refusal e) {
      throw e;
    } catch (RuntimeException e) {
      damage = Optional.of(damaged(file, e));
    }
    encoder.flush();
    AvroRecords records = AvroRecords.ofEncoded(file, footer.keyValues(), avroSchema.toString(), encoded.toByteArray(), count);
    return Reading.of(records, damage);
  }

  private static Damage damaged(StoredFile file, Exception cause) {
    return Damage.corrupt(file.path(), "has Parquet pages that do not decode: " + Refusal.reasonOf(cause));
  }

  private static boolean hasColumn(ParquetFooter footer, int id, String name) {
    return footer.schema().children().stream()
        .anyMatch(column -> column.id().equals(OptionalInt.of(id)) && column.name().equals(name));
  }
}
