package dev.icekeel.app.window.learn;

import static dev.icekeel.app.window.learn.LessonTargets.changes;
import static dev.icekeel.app.window.learn.LessonTargets.columnOf;
import static dev.icekeel.app.window.learn.LessonTargets.dataFileOf;
import static dev.icekeel.app.window.learn.LessonTargets.layouts;
import static dev.icekeel.app.window.learn.LessonTargets.manifestList;
import static dev.icekeel.app.window.learn.LessonTargets.manifestOf;
import static dev.icekeel.app.window.learn.LessonTargets.metadataFile;
import static dev.icekeel.app.window.learn.LessonTargets.query;
import static dev.icekeel.app.window.learn.LessonTargets.snapshot;

/** The lessons on how a table is laid out and read. */
final class ReadingLessons {
  private static final String PRODUCTS = "shop.products";
  private static final String ORDERS = "shop.orders";
  private static final String VIEWS = "ops.page_views";

  static final Lesson COMMIT =
      Lesson.of(
          "What a commit writes",
          new Step(
              PRODUCTS,
              "#1",
              dataFileOf("#1").onTab("Rows"),
              "A commit is written from the bottom up. First come the rows: these five products went into one Parquet file. No reader knows of it yet, and it will never be edited."),
          new Step(
              PRODUCTS,
              "#1",
              manifestOf("#1"),
              "Next the writer makes a manifest, with one entry for each file: its path, its row count and the range of each column. Readers find files through manifests, never by listing a folder."),
          new Step(
              PRODUCTS,
              "#1",
              manifestList(),
              "A manifest list names all the manifests that make up the table at this moment. Each snapshot has its own list."),
          new Step(
              PRODUCTS,
              "now",
              metadataFile().onTab("Schema"),
              "Last comes a new metadata file, which holds the schema and the snapshots. The commit itself is one atomic step: the catalog's pointer moves to this file. Until then, nobody sees any of it."),
          new Step(
              PRODUCTS,
              "#2",
              changes("Diagram"),
              "The second commit added three products. It wrote one data file, one manifest and a new list, and shares the rest with its parent. That is why keeping an old snapshot costs so little."),
          new Step(
                  PRODUCTS,
                  "now",
                  query("select _file, count(*) as products from t group by all"),
                  "Drag the slider at the bottom back to #1 and watch the query follow. Which of the two files is left, and what had to be undone to show it?")
              .answeredBy(
                  "The file with five products. Nothing was undone: the query just started from the older manifest list."));

  static final Lesson PRUNING =
      Lesson.of(
          "How a query finds its files",
          new Step(
              ORDERS,
              "now",
              query("select count(*) from t where placed >= '2026-06-02'"),
              "Above the result, see how many files an engine skips. It never opens them: metadata alone rules them out, in stages. In a table this small, Icekeel reads them anyway, in case the metadata is wrong."),
          new Step(
              ORDERS,
              "now",
              manifestOf("#12").onTab("Partition ranges").filteredBy("placed >= '2026-06-02'"),
              "First, the manifest list records the range of partitions in each manifest. This one has only March, so a query for June skips it, and with it every file that it lists."),
          new Step(
              ORDERS,
              "now",
              columnOf("#7", "total").filteredBy("total < -850"),
              "Then each file is judged by its partition and by the bounds of its columns. This file's lowest total is -900, so it may hold a match and is read. Files with a higher bound are dimmed."),
          new Step(
              ORDERS,
              "now",
              snapshot().filteredBy("id % 1000 = 0"),
              "Bounds say nothing about a remainder, so this filter must read every file. Click Why? beside the filter box to see what each stage leaves, and the reason for each file."),
          new Step(
                  ORDERS,
                  "now",
                  snapshot().filteredBy("id = 110000"),
                  "This filter keeps one file. Change it to customer_id = 7, and ask Why? again. Why does one equality skip so much more than the other?")
              .answeredBy(
                  "Ids grow with time, so each file covers its own narrow range. Customers order in every month, so the files' ranges all overlap."));

  static final Lesson PARTITIONING =
      Lesson.of(
          "Hidden partitioning",
          new Step(
              VIEWS,
              "#1",
              dataFileOf("#1").onTab("Columns"),
              "This file belongs to one day, as the chip beside its title says. Yet the table has no column for the day: the writer worked it out from viewed, and recorded it in the manifest."),
          new Step(
              VIEWS,
              "now",
              layouts().onTab("Partition specs"),
              "A partition spec is the recipe: a source column and a transform. The table began with day(viewed). A later spec adds a hash of customer_id, in four buckets."),
          new Step(
              VIEWS,
              "now",
              dataFileOf("#1").onTab("Columns").filteredBy("viewed >= '2026-05-20 12:00'"),
              "You filter on the real column, and the reader puts your value through the same transform. Noon on 20 May lies in that day's partition, so this earlier day is skipped."),
          new Step(
              VIEWS,
              "now",
              dataFileOf("#3").onTab("Columns").filteredBy("customer_id = 200"),
              "Changing the spec rewrote nothing. This file is from before the change and has no bucket, so it must be read for any customer. Of each later day, one bucket in four is enough."),
          new Step(
                  VIEWS,
                  "now",
                  snapshot().filteredBy("customer_id = 200"),
                  "Note how many files may match, then change the filter to customer_id between 200 and 201. Why does one more customer bring in so many more files?")
              .answeredBy(
                  "A hash keeps no order. One value can be turned into its bucket, but a range cannot, so every bucket is read."));

  static final Lesson RENAME =
      Lesson.of(
          "Why a rename is free",
          new Step(
              ORDERS,
              "#7",
              layouts().onTab("Schemas"),
              "Every column has a field id, given once and never reused. At snapshot #7, field 4 is called status."),
          new Step(
              ORDERS,
              "#8",
              layouts().onTab("Schemas"),
              "By #8, field 4 is called state. That added a schema to the metadata file, and touched no manifest and no data file."),
          new Step(
              ORDERS,
              "#8",
              dataFileOf("#1").onTab("Structure"),
              "This file is from January. Click Schema, under the Structure tab: the file still calls field 4 status. Readers match columns by id, so the old name does no harm."),
          new Step(
              ORDERS,
              "#8",
              query(
                  "select state, channel, count(*) from t where placed < '2026-01-12' group by all"),
              "The January rows answer to the new name. They also have a channel, a column added in February: their file lacks that id, so it reads as NULL."),
          new Step(
                  ORDERS,
                  "#12",
                  query("select coupon, count(*) from t group by all"),
                  "Move the slider one step to the right, to #13, and the query fails: coupon has been dropped. If someone added a new column named coupon, would the old values come back?")
              .answeredBy(
                  "No. The old files still hold them, but under the old field id. A new column gets a new id, and reads as NULL."));

  private ReadingLessons() {}
}
