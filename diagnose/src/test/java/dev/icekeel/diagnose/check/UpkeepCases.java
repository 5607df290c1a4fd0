package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Tables.consumedAt;
import static dev.icekeel.diagnose.check.Tables.towns;
import static dev.icekeel.diagnose.check.finding.Depth.FILES;
import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.RewriteFiles;

/** What compactions and expiries can do to deletes and to streams. */
final class UpkeepCases extends RuleCases {
  UpkeepCases() {
    compactions();
    consumers();
  }

  private void compactions() {
    warning(
        "undone-delete",
        "a compaction that dropped no row",
        METADATA,
        folder ->
            rewrite(keyed(folder).deleteEqual(List.of("id"), row(1)), row(1, "a"), row(2, "b")));
    warning(
        "undone-delete",
        "the same in one partition",
        METADATA,
        folder -> {
          TestTable table =
              towns(folder).deleteEqualInPartition(List.of("id"), row(1, "Bern", "a"));
          return rewrite(
              table,
              file -> "Bern".equals(file.partition().get(0, String.class)),
              row(1, "Bern", "a"),
              row(2, "Bern", null));
        });
    warning(
        "undone-delete",
        "an output that is older than an upsert",
        FILES,
        folder -> {
          TestTable table = keyed(folder).at("2026-01-01T02:00:00Z").upsert(List.of(row(1, "new")));
          Path output = rewrite(table, file -> file.recordCount() == 2, row(1, "a"), row(2, "b"));
          Tables.touch(output, "2026-01-01T01:00:00Z");
          return output;
        });
    quiet(
        "undone-delete",
        "a compaction that applied the deletes",
        folder -> keyed(folder).deleteEqual(List.of("id"), row(1)).compact());
    quiet(
        "undone-delete",
        "a compaction after upserts of new keys",
        folder -> keyed(folder).upsert(List.of(row(3, "c"))).compact());
    quiet(
        "undone-delete",
        "a compaction of files that a delete did not match",
        folder ->
            towns(folder)
                .deleteEqual(List.of("id"), row(1))
                .compact(file -> "Graz".equals(file.partition().get(0, String.class))));
    quiet(
        "undone-delete",
        "an output with an archive's time",
        folder -> {
          TestTable table = keyed(folder).upsert(List.of(row(1, "new"))).compact();
          Tables.touch(table.pathOf(Tables.newest(table).location()), "1980-01-01T00:00:00Z");
        });
  }

  private void consumers() {
    warning(
        "history-gap",
        "an expired position",
        METADATA,
        folder -> {
          TestTable table = towns(folder).append(row(5, "Linz"));
          List<Long> ids = table.snapshotIds();
          return consumedAt(table.expire(ids.get(0), ids.get(1)), ids.get(0)).metadataFile();
        });
    warning(
        "history-gap",
        "a position that was rolled back",
        METADATA,
        folder -> {
          TestTable table = towns(folder);
          return consumedAt(table, table.snapshotId())
              .rollbackTo(table.snapshotIds().getFirst())
              .metadataFile();
        });
    quiet(
        "history-gap",
        "a position whose own parent has expired",
        folder -> {
          TestTable table = towns(folder);
          consumedAt(table, table.snapshotId())
              .append(row(5, "Linz"))
              .expire(table.snapshotIds().getFirst());
        });
  }

  private static TestTable keyed(Path folder) {
    return TestTable.in(folder)
        .schema("id long not null, note string")
        .identifiedBy("id")
        .create()
        .append(row(1, "a"), row(2, "b"));
  }

  private static Path rewrite(TestTable table, Row... rows) {
    return rewrite(table, _ -> true, rows);
  }

  /** Commits a compaction that never saw the table's deletes. */
  private static Path rewrite(TestTable table, Predicate<DataFile> chosen, Row... rows) {
    DataFile output = table.writeDataFiles(List.of(rows)).getFirst();
    RewriteFiles rewrite = table.iceberg().newRewrite().validateFromSnapshot(table.snapshotId());
    table.dataFiles().stream().filter(chosen).forEach(rewrite::deleteFile);
    rewrite.addFile(output).commit();
    return table.pathOf(output.location());
  }
}
