package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Tables.newest;
import static dev.icekeel.diagnose.check.Tables.towns;
import static dev.icekeel.diagnose.check.finding.Depth.DATA;
import static dev.icekeel.diagnose.check.finding.Depth.FOOTERS;
import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;

import dev.icekeel.sample.AvroFile;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.FileNames;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;

final class DeleteCases extends RuleCases {
  DeleteCases() {
    vectors();
    positions();
  }

  private void vectors() {
    error(
        "invalid-deletion-vector",
        "a flipped byte",
        FOOTERS,
        deleteFile(3, (_, file) -> Damage.flip(Path.of(file.location()), 20)));
    error(
        "invalid-deletion-vector",
        "another cardinality recorded",
        FOOTERS,
        deleteFile(3, (damage, file) -> damage.set(file, "record_count", 2L)));
    error(
        "invalid-deletion-vector",
        "no offset recorded",
        METADATA,
        deleteFile(3, (damage, file) -> damage.set(file, "content_offset", null)));
    error(
        "invalid-deletion-vector",
        "an offset past the end",
        METADATA,
        deleteFile(3, (damage, file) -> damage.set(file, "content_offset", 9000L)));
    error(
        "duplicate-deletion-vector",
        "two vectors for one file",
        METADATA,
        folder -> {
          TestTable table =
              towns(folder, 3).deletePositions(where("id", 1)).deletePositions(where("id", 3));
          List<DeleteFile> vectors = table.deleteFiles();
          Damage.to(table)
              .set(
                  vectors.getLast(),
                  "referenced_data_file",
                  vectors.getFirst().referencedDataFile());
          return table.pathOf(vectors.getLast().location());
        });
    quiet(
        "duplicate-deletion-vector invalid-deletion-vector duplicate-file delete-pile-up",
        "vectors that share a file and replace one another",
        folder ->
            towns(folder, 3).deletePositions(where("id", 1, 3)).deletePositions(where("id", 2)));
  }

  private void positions() {
    error(
        "ineffective-delete",
        "deletes for the old bucket",
        DATA,
        deleteAt(file -> "s3://old/data/" + FileNames.of(file.location()), 0));
    error("ineffective-delete", "a position past the end", DATA, deleteAt(DataFile::location, 2));
    error(
        "ineffective-delete",
        "deletes older than their file",
        DATA,
        deleteFile(
            2,
            (damage, file) -> damage.editEntry(file, entry -> entry.put("sequence_number", 1L))));
    warning(
        "dangling-delete",
        "deletes for a file that is gone",
        DATA,
        deleteAt(file -> file.location() + ".gone", 0));
    error(
        "unknown-reference",
        "an equality delete on no column",
        METADATA,
        folder -> {
          TestTable table = towns(folder).deleteEqual(List.of("id"), row(1));
          DeleteFile file = table.deleteFiles().getFirst();
          Damage.to(table).set(file, "equality_ids", List.of(99));
          return table.pathOf(file.location());
        });
    advice(
        "delete-pile-up",
        "eleven equality deletes on one file",
        METADATA,
        folder -> {
          TestTable table = towns(folder);
          IntStream.range(0, 11).forEach(id -> table.deleteEqual(List.of("id"), row(id)));
          return table.metadataFile();
        });
    warning(
        "dangling-delete",
        "deletes for a file that is gone, whose name a file in another folder has",
        DATA,
        folder -> {
          TestTable table = towns(folder);
          DataFile file = newest(table);
          Path live =
              Tables.copy(
                  table.pathOf(file.location()),
                  table.pathOf(file.location()).resolveSibling("data_0.parquet"));
          Damage.to(table)
              .deletePositionAt(file, folder.resolve("data/gone/data_0.parquet").toString(), 0)
              .set(file, "file_path", live.toString());
          return onlyDeleteFile(table);
        });
    quiet(
        "ineffective-delete dangling-delete",
        "deletes in each format",
        folder ->
            towns(folder)
                .deletePositions(where("id", 1))
                .format(FileFormat.ORC)
                .deletePositions(where("id", 3))
                .format(FileFormat.AVRO)
                .updateMergeOnRead(where("id", 4), old -> old.with("note", "z")));
  }

  private static Function<Path, Path> deleteFile(
      int formatVersion, BiConsumer<Damage, DeleteFile> edit) {
    return folder -> {
      TestTable table = towns(folder, formatVersion).deletePositions(where("id", 3));
      DeleteFile file = table.deleteFiles().getFirst();
      edit.accept(Damage.to(table), file);
      return table.pathOf(file.location());
    };
  }

  private static Function<Path, Path> deleteAt(Function<DataFile, String> path, long position) {
    return folder -> {
      TestTable table = towns(folder);
      Damage.to(table).deletePositionAt(newest(table), path.apply(newest(table)), position);
      return onlyDeleteFile(table);
    };
  }

  private static Path onlyDeleteFile(TestTable table) {
    return table.pathOf(
        ((GenericRecord)
                AvroFile.read(Damage.to(table).manifests().getLast())
                    .records()
                    .getFirst()
                    .get("data_file"))
            .get("file_path")
            .toString());
  }
}
