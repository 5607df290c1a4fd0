package dev.icekeel.app.window.learn;

import static dev.icekeel.app.window.learn.LessonTargets.changes;
import static dev.icekeel.app.window.learn.LessonTargets.check;
import static dev.icekeel.app.window.learn.LessonTargets.dataFileOf;
import static dev.icekeel.app.window.learn.LessonTargets.fileOf;
import static dev.icekeel.app.window.learn.LessonTargets.metadataFile;
import static dev.icekeel.app.window.learn.LessonTargets.query;
import static dev.icekeel.app.window.learn.LessonTargets.repaired;
import static dev.icekeel.app.window.learn.LessonTargets.rowHistory;
import static dev.icekeel.app.window.learn.LessonTargets.snapshot;

import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.viewers.repair.RepairPane;

/** The lessons on how a table is changed, kept tidy and mended. */
final class ChangingLessons {
  private static final String RETURNS = "shop.returns";
  private static final String ORDERS = "shop.orders";
  private static final String READINGS = "ops.sensor_readings";
  private static final String BROKEN = "broken.missing_file";

  static final Lesson DELETES =
      Lesson.of(
          "Three ways to delete a row",
          new Step(
              RETURNS,
              "copy_on_write",
              changes("Files"),
              "Files never change, so the first way is to write the file again without the row. To remove return 2, this commit swapped a file of five rows for one of four. It is slow to write, and costs readers nothing."),
          new Step(
              RETURNS,
              "position_delete",
              fileOf("#4", FileContent.POSITION_DELETES).onTab("Positions"),
              "The second way leaves the data alone and notes where the row is: a path and a position, counted from 0. Every reader must now skip that row, which is return 4."),
          new Step(
              RETURNS,
              "equality_delete",
              fileOf("#5", FileContent.EQUALITY_DELETES).onTab("Keys"),
              "The third way does not even look for the row. An equality delete holds only a key, id = 7, and removes it from every older file. Streams like it; readers pay for the search."),
          new Step(
              RETURNS,
              "deletion_vector",
              dataFileOf("#2").onTab("Rows"),
              "Format version 3 keeps positions in a deletion vector, one bitmap for each data file. This file still holds five rows. Two are struck through: one by the key, one by a vector."),
          new Step(
                  RETURNS,
                  "now",
                  rowHistory("id = 7"),
                  "Row history shows each test that the equality delete passed. Now trace id = 4. It has two stored copies: why, and which commit ended each?")
              .answeredBy(
                  "The rewrite in #3 carried return 4 from its first file into a new one. The position delete in #4 then removed it there."));

  static final Lesson REFS =
      Lesson.of(
          "Branches, tags and rollback",
          new Step(
              ORDERS,
              "now",
              metadataFile().onTab("Refs"),
              "A ref is a name for a snapshot, kept in the metadata file. A tag stays where it is put. A branch moves on with each commit to it, and main is the branch that queries read by default."),
          new Step(
              ORDERS,
              "audit",
              snapshot().onTab("Added and removed"),
              "The branch audit leaves main after #8, on its own lane of the timeline. Its two commits correct March's orders, and no reader of main sees them."),
          new Step(
              ORDERS,
              "#17",
              changes("Files"),
              "In May, a mistaken delete dropped January and February. It only took their files out of the manifests: the files themselves stayed in storage."),
          new Step(
              ORDERS,
              "now",
              query(
                  "select made_current_at, snapshot_id, is_current_ancestor from \"t$history\" order by 1 desc"),
              "So the rollback had only to point main at #16 again. That snapshot appears twice in the history, and the mistake between is no longer an ancestor of the current one."),
          new Step(
                  ORDERS,
                  "now",
                  query("select count(*) from t at (version => 'q1_close')"),
                  "Change the tag to first_load and run the query again. January's files have since been compacted. What keeps this answer available?")
              .answeredBy(
                  "The tag. Expiry spares a snapshot that a ref points at, and with it every file that the snapshot lists."));

  static final Lesson UPKEEP =
      Lesson.of(
          "Compaction and expiry",
          new Step(
              READINGS,
              "#9",
              snapshot().onTab("Added and removed"),
              "A stream adds one small file a day to this table. Each costs every query another file to open, so from time to time they are compacted."),
          new Step(
              READINGS,
              "#10",
              changes("Diagram"),
              "This compaction replaced five files with one. Its operation is replace, which promises that no row changed: the Rows tab is empty."),
          new Step(
              READINGS,
              "#9",
              dataFileOf("#6").onTab("History"),
              "Compaction frees no space. This small file left the table in #10, but the snapshots before that still list it, so it has to stay in storage."),
          new Step(
              READINGS,
              "now",
              rowHistory("sensor = 'freezer-1' and taken = '2026-05-01 00:00'"),
              "Expiry is what frees space: it forgets old snapshots, so that files which only they listed can be deleted. Snapshots #1 to #4 are gone, and the trail of this reading from 1 May ends at the compaction in #5."),
          new Step(
                  READINGS,
                  "now",
                  rowHistory("sensor = 'freezer-1' and taken = '2026-05-06 00:00'"),
                  "This reading from 6 May is stored twice. Select its older copy. Which snapshots must expire before that file can be deleted?")
              .answeredBy(
                  "#7 to #9: the one that added the file, and the others before the compaction in #10."));

  static final Lesson RESCUE =
      Lesson.of(
          "Rescuing a broken table",
          new Step(
              BROKEN,
              "now",
              query("select sum(amount) from t"),
              "This query fails, because a file that the table lists is not in storage. An engine would stop at the first such file, and leave you to guess how many more there are."),
          new Step(
              BROKEN,
              "now",
              dataFileOf("#3").onTab("Columns"),
              "The manifest still describes the lost file: 25 payments, ids 51 to 75, all from 3 June. That is exactly what must be loaded again."),
          new Step(
              BROKEN,
              "now",
              check("Findings"),
              "Check looks for every fault at once, and names the commit at which each began. Snapshot #2 is older than the lost file and reads in full, but a rollback to it would also drop the sound payments of #4."),
          new Step(
              BROKEN,
              "now",
              check(RepairPane.TITLE),
              "The repair plan ranks the options by the rows that each loses. Dropping only the lost file costs 25 payments, and the rollback 50. Icekeel writes the one that you choose to a local folder, and never to the table."),
          new Step(
                  BROKEN,
                  "now",
                  repaired(query("select count(*), sum(amount) from t")),
                  "This is the table with that repair laid over it, and the query works again. To apply a repair, you copy its files into place and point the catalog at its metadata file. Now open Changes. What did the repair's commit do, and which payments must be loaded again?")
              .answeredBy(
                  "It took the lost file out of the manifests, and wrote no data. The 25 payments with ids 51 to 75 must be loaded again."));

  private ChangingLessons() {}
}
