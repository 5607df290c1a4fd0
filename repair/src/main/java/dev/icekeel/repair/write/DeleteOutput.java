package dev.icekeel.repair.write;

import dev.icekeel.repair.change.DraftFile;
import dev.icekeel.repair.change.NewDeletes;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.manifest.FileContent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.parquet.Parquet;

/**
 * Writes position deletes with Iceberg's writers: a Parquet file for each data file or, from
 * version 3, deletion vectors.
 */
final class DeleteOutput {
  private final OutputFolder folder;
  private final IcebergFiles files;
  private final UUID commitId;

  DeleteOutput(OutputFolder folder, IcebergFiles files, UUID commitId) {
    this.folder = folder;
    this.files = files;
    this.commitId = commitId;
  }

  List<DraftFile> write(int formatVersion, List<NewDeletes> all) throws IOException {
    if (formatVersion >= 3 && !all.isEmpty()) {
      return vectors(all);
    }
    List<DraftFile> written = new ArrayList<>();
    for (NewDeletes deletes : all) {
      written.add(parquet(deletes, written.size()));
    }
    return written;
  }

  private DraftFile parquet(NewDeletes deletes, int number) throws IOException {
    DraftFile data = deletes.data();
    PositionDeleteWriter<Void> writer =
        Parquet.writeDeletes(folder.create("data/" + commitId + "-" + number + "-deletes.parquet"))
            .withSpec(files.spec(data.partition().specId()))
            .withPartition(files.partition(data.partition()))
            .metricsConfig(MetricsConfig.forPositionDelete())
            .buildPositionWriter();
    try (writer) {
      PositionDelete<Void> delete = PositionDelete.create();
      deletes.positions().forEach(position -> writer.write(delete.set(data.path(), position)));
    }
    return describe(writer.toDeleteFile(), data);
  }

  private List<DraftFile> vectors(List<NewDeletes> all) throws IOException {
    var writer =
        Deletes.writeDVs(
            EncryptedFiles.plainAsEncryptedOutput(
                folder.create("data/" + commitId + "-deletes.puffin")),
            _ -> PositionDeleteIndex.empty());
    Map<String, DraftFile> targets = new HashMap<>();
    try (writer) {
      for (NewDeletes deletes : all) {
        DraftFile data = deletes.data();
        targets.put(data.path(), data);
        var spec = files.spec(data.partition().specId());
        PartitionData partition = files.partition(data.partition());
        deletes
            .positions()
            .forEach(position -> writer.delete(data.path(), position, spec, partition));
      }
    }
    return writer.result().deleteFiles().stream()
        .map(
            vector ->
                describe(vector, Objects.requireNonNull(targets.get(vector.referencedDataFile()))))
        .toList();
  }

  private static DraftFile describe(DeleteFile file, DraftFile data) {
    var metrics =
        new Metrics(
            file.recordCount(),
            file.columnSizes(),
            file.valueCounts(),
            file.nullValueCounts(),
            file.nanValueCounts(),
            file.lowerBounds(),
            file.upperBounds());
    Optional<ByteRange> vector =
        Optional.ofNullable(file.contentOffset())
            .map(offset -> new ByteRange(offset, file.contentSizeInBytes()));
    return new DraftFile(
        FileContent.POSITION_DELETES,
        file.location(),
        file.format().name(),
        data.spec(),
        data.partition(),
        file.fileSizeInBytes(),
        metrics,
        Optional.empty(),
        List.of(),
        List.of(),
        OptionalLong.empty(),
        Optional.of(data.path()),
        vector);
  }
}
