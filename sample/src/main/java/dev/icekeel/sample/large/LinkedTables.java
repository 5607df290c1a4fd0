package dev.icekeel.sample.large;

import static dev.icekeel.sample.Row.row;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;

/**
 * Tables of many files that are quick to write, since most of the files are hard links to a few.
 * Each has the columns id and v. Every file has {@link #ROWS_PER_FILE} rows, in which v counts up
 * from 0.
 */
public final class LinkedTables {
  public static final int ROWS_PER_FILE = 50;

  /** The upserts take turns among so many sets of keys, so as many files' rows stay live. */
  public static final int KEY_SETS = 40;

  /** File systems limit the links to one file. */
  private static final int LINKS_PER_FILE = 1000;

  private LinkedTables() {}

  /** So many data files, a thousand to a folder, and no deletes. */
  public static void writeAppends(Path folder, String location, int files) throws IOException {
    TestTable table = create(folder, location);
    DataFile model = table.writeDataFiles(rows(0)).getFirst();
    AppendFiles append = table.iceberg().newFastAppend();
    for (int i = 0; i < files; i++) {
      String group = location + "/data/" + i / LINKS_PER_FILE + "/";
      String path = group + "00000-0-" + UUID.randomUUID() + ".parquet";
      if (i % LINKS_PER_FILE == 0) {
        Files.createDirectories(table.pathOf(path).getParent());
        Files.copy(table.pathOf(model.location()), table.pathOf(path));
        if (i == 0) {
          Files.delete(table.pathOf(model.location()));
        }
        model = copyOf(model, path);
        append.appendFile(model);
      } else {
        Files.createLink(table.pathOf(path), table.pathOf(model.location()));
        append.appendFile(copyOf(model, path));
      }
      if ((i + 1) % (5 * LINKS_PER_FILE) == 0 || i == files - 1) {
        append.commit();
        append = table.iceberg().newFastAppend();
      }
    }
  }

  /**
   * What so many upserts leave once their snapshots have expired and their manifests are merged:
   * for each, a data file and an equality delete file with a sequence number of their own. There
   * must be at least twice {@link #KEY_SETS}.
   */
  public static void writeUpserts(Path folder, String location, int commits) throws IOException {
    TestTable table = create(folder, location);
    for (int set = 0; set < KEY_SETS; set++) {
      table
          .append(rows(set))
          .deleteEqual(List.of("id"), keys(set).mapToObj(id -> row(id)).toArray(Row[]::new));
    }
    List<DataFile> data =
        table.dataFiles().stream()
            .sorted(Comparator.comparing(DataFile::dataSequenceNumber))
            .toList();
    List<DeleteFile> deletes =
        table.deleteFiles().stream()
            .sorted(Comparator.comparing(DeleteFile::dataSequenceNumber))
            .toList();

    Map<String, Long> sequenceNumbers = new HashMap<>();
    long last = table.iceberg().currentSnapshot().sequenceNumber();
    RowDelta delta = table.iceberg().newRowDelta();
    for (int commit = KEY_SETS; commit < commits; commit++) {
      String rows = link(table, data.get(commit % KEY_SETS), "rows-" + commit);
      String keys = link(table, deletes.get(commit % KEY_SETS), "keys-" + commit);
      delta.addRows(copyOf(data.get(commit % KEY_SETS), rows));
      delta.addDeletes(
          FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
              .copy(deletes.get(commit % KEY_SETS))
              .ofEqualityDeletes(1)
              .withPath(keys)
              .build());
      last++;
      sequenceNumbers.put(rows, last);
      sequenceNumbers.put(keys, last);
    }
    delta.commit();
    renumber(table, sequenceNumbers, last);
  }

  /** Makes the files of the last commit look as if each had been committed on its own. */
  private static void renumber(TestTable table, Map<String, Long> sequenceNumbers, long last) {
    Damage edits = Damage.to(table);
    for (Path manifest : edits.manifests()) {
      edits.editManifest(
          manifest,
          file -> {
            for (GenericRecord entry : file.records()) {
              Long number =
                  sequenceNumbers.get(
                      ((GenericRecord) entry.get("data_file")).get("file_path").toString());
              if (number != null) {
                entry.put("sequence_number", number);
              }
            }
          });
    }
    long snapshotId = table.snapshotId();
    edits
        .editManifestList(
            list -> {
              list.header().put("sequence-number", Long.toString(last));
              list.records().stream()
                  .filter(manifest -> manifest.get("added_snapshot_id").equals(snapshotId))
                  .forEach(manifest -> manifest.put("sequence_number", last));
            })
        .editSnapshot(snapshotId, snapshot -> snapshot.put("sequence-number", last))
        .editMetadata(json -> json.put("last-sequence-number", last));
  }

  private static TestTable create(Path folder, String location) {
    return TestTable.in(folder)
        .schema("id long, v long")
        .recordedAt(location)
        .property("commit.manifest-merge.enabled", "false")
        .create();
  }

  /** The sets' keys are interleaved, so that bounds do not tell the files apart. */
  private static LongStream keys(int set) {
    return LongStream.range(0, ROWS_PER_FILE).map(v -> v * KEY_SETS + set);
  }

  private static List<Row> rows(int set) {
    return keys(set).mapToObj(id -> row(id, id / KEY_SETS)).toList();
  }

  private static String link(TestTable table, ContentFile<?> model, String name)
      throws IOException {
    String path = table.iceberg().location() + "/data/" + name + ".parquet";
    Files.createLink(table.pathOf(path), table.pathOf(model.location()));
    return path;
  }

  private static DataFile copyOf(DataFile model, String path) {
    return DataFiles.builder(PartitionSpec.unpartitioned()).copy(model).withPath(path).build();
  }
}
