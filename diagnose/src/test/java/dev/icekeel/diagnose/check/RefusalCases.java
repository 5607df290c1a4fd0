package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.finding.Depth.DATA;
import static dev.icekeel.diagnose.check.finding.Depth.FOOTERS;
import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.DeleteFile;
import org.apache.parquet.io.api.Binary;

/** Files whose ids or values a query refuses, or other engines misread. */
final class RefusalCases extends RuleCases {
  RefusalCases() {
    values();
    ids();
    deletes();
    error(
        "nonconforming-metadata",
        "a Parquet manifest in format version 3",
        METADATA,
        folder -> {
          // Format version 4 needs a location with a scheme.
          TestTable table =
              TestTable.in(folder)
                  .recordedAt("file:" + folder)
                  .schema("id long")
                  .formatVersion(3)
                  .create()
                  .upgradeTo(4)
                  .append(row(1));
          Damage damage = Damage.to(table).editMetadata(json -> json.put("format-version", 3));
          return Path.of("file:" + damage.manifests().getFirst());
        });
  }

  private void values() {
    warning(
        "unreadable-file",
        "text in Latin-1",
        DATA,
        folder ->
            FileCases.imported(
                folder,
                "dish string",
                "message m { required binary dish (STRING) = 1; }",
                row ->
                    row.append(
                        "dish", Binary.fromConstantByteArray(new byte[] {'c', (byte) 0xe9}))));
    warning(
        "unreadable-file",
        "a map with one key twice",
        DATA,
        folder ->
            FileCases.imported(
                folder,
                "tags map<int, int>",
                "message m { required group tags (MAP) = 1 { repeated group key_value { required int32 key = 2; optional int32 value = 3; } } }",
                row -> {
                  var tags = row.addGroup("tags");
                  tags.addGroup(0).append("key", 1);
                  tags.addGroup(0).append("key", 1);
                  return row;
                }));
    error(
        "wrong-column-type",
        "an unsigned value above the greatest long",
        DATA,
        folder ->
            FileCases.imported(
                folder,
                "id long",
                "message m { required int64 id (INTEGER(64,false)) = 1; }",
                row -> row.append("id", -1L)));
    error(
        "wrong-column-type",
        "a decimal with too many digits",
        DATA,
        folder ->
            FileCases.imported(
                folder,
                "price decimal(3,1)",
                "message m { required int32 price (DECIMAL(3,1)) = 1; }",
                row -> row.append("price", 1000)));
    error(
        "wrong-column-type",
        "a UUID of three bytes",
        DATA,
        folder ->
            FileCases.imported(
                folder,
                "id uuid",
                "message m { required binary id = 1; }",
                row -> row.append("id", "abc")));
  }

  private void ids() {
    error(
        "missing-field-ids",
        "one id on two columns",
        FOOTERS,
        folder ->
            FileCases.imported(
                folder,
                "id long",
                "message m { required int64 id = 1; required int64 copy = 1; }",
                row -> row.append("id", 1L).append("copy", 2L)));
    error(
        "missing-field-ids",
        "no id inside a list",
        FOOTERS,
        folder ->
            FileCases.imported(
                folder,
                "sizes list<int>",
                "message m { optional group sizes (LIST) = 1 { repeated group list { optional int32 element; } } }",
                row -> row));
  }

  private void deletes() {
    error(
        "ineffective-delete",
        "a position delete with a null",
        DATA,
        folder -> {
          TestTable table = Tables.towns(folder).deletePositions(where("id", 1));
          DeleteFile delete = table.deleteFiles().getFirst();
          Path file = Path.of(delete.location());
          Damage.delete(file);
          long size =
              FileCases.writeOneRow(
                  file,
                  "message m { required binary file_path (STRING) = 2147483546; optional int64 pos = 2147483545; }",
                  row -> row.append("file_path", table.dataFiles().getFirst().location()));
          Damage.to(table).set(delete, "file_size_in_bytes", size);
          return file;
        });
    error(
        "nonconforming-metadata",
        "an equality delete on a list",
        METADATA,
        folder -> {
          TestTable table =
              TestTable.in(folder)
                  .schema("id long, sizes list<int>")
                  .create()
                  .append(row(1, null))
                  .deleteEqual(List.of("id"), row(1));
          DeleteFile delete = table.deleteFiles().getFirst();
          Damage.to(table).set(delete, "equality_ids", List.of(2));
          return Path.of(delete.location());
        });
    warning(
        "invalid-deletion-vector",
        "a Puffin footer without snapshot-id",
        FOOTERS,
        folder -> {
          Path file = Path.of(withVector(folder).deleteFiles().getFirst().location());
          Damage.editBytes(
              file,
              bytes ->
                  new String(bytes, ISO_8859_1)
                      .replace("snapshot-id", "snapshot_id")
                      .getBytes(ISO_8859_1));
          return file;
        });
    warning(
        "nonconforming-metadata",
        "a deletion vector's file of unknown size",
        DATA,
        folder -> {
          TestTable table = withVector(folder);
          DeleteFile vector = table.deleteFiles().getFirst();
          Damage.to(table).set(vector, "file_size_in_bytes", -1L);
          return Path.of(vector.location());
        });
  }

  private static TestTable withVector(Path folder) {
    return Tables.towns(folder, 3).deletePositions(where("id", 1));
  }
}
