package dev.icekeel.diagnose.explore;

import dev.icekeel.table.metadata.Snapshot;

/** The places from which an engine may take a snapshot's count of rows. */
public final class RowCounts {
  private static final String SQL =
      """
      select
        (select any_value(summary['total-records']) from "t$snapshots" where snapshot_id = :id) as in_summary,
        (select coalesce(sum(record_count), 0) from "t$data_files" at (version => :id)) as in_manifests,
        (select count(*) from t at (version => :id)) as after_deletes""";

  private RowCounts() {}

  /** A query that sets them side by side. */
  public static String sql(Snapshot snapshot) {
    return SQL.replace(":id", Long.toString(snapshot.id()));
  }
}
