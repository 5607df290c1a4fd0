package dev.icekeel.diagnose.diff;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** Cancels out the equal rows of two sides, and pairs the updates among the rest. */
record RowMatching(Schema schema, StatementContext context) {
  /** More rows to a bucket make the first pass quicker, and leave more for the second. */
  private static final int ROWS_PER_BUCKET = 8;

  private static final long MAX_BUCKETS = 1 << 22;

  /**
   * Returns a FROM clause and its ORDER BY. Each changed row is {@code r}, with the columns of a
   * {@link Side}'s SELECT and a {@code sign} of -1 before and 1 after. The other row of an update
   * is {@code other}, whose {@code sign} is otherwise null.
   *
   * @param columns the positions of the columns that {@code r} and {@code other} must have
   */
  String changes(Side before, Side after, List<Integer> columns) throws SQLException {
    Set<Integer> ids = new HashSet<>(TypeUtil.indexById(schema.asStruct()).keySet());
    ids.addAll(before.lineageIds());
    Fingerprint whole =
        Fingerprint.ofAll(
            IntStream.range(0, schema.columns().size())
                .mapToObj(i -> Fingerprint.of("c" + i, schema.columns().get(i).type()))
                .toList());
    String rows =
        "SELECT -1 AS sign, * FROM (%s) UNION ALL SELECT 1, * FROM (%s)"
            .formatted(
                before.select(ids, OptionalLong.empty(), context),
                after.select(ids, OptionalLong.empty(), context));

    long fewer = Math.min(before.claimedRows(), after.claimedRows());
    long more = Math.max(before.claimedRows(), after.claimedRows());
    // Where one side is far larger, hardly a bucket would balance.
    String narrowing = fewer < more / 2 ? "" : inUnbalancedBuckets(rows, more, whole);
    String candidates =
        context.keep(
            "SELECT sign, file, pos, row_id, %s AS high, %s AS low, %s AS identifier%s FROM (%s)%s"
                .formatted(
                    whole.high(),
                    whole.low(),
                    identifier(),
                    columns.stream().map(i -> ", c" + i).collect(Collectors.joining()),
                    rows,
                    narrowing));
    String changed = context.keep(uncancelled(candidates));
    context.execute("DROP TABLE " + candidates);
    return """
      FROM %1$s r LEFT JOIN %2$s pairs ON pairs.own = r.rowid LEFT JOIN %1$s other ON other.rowid = pairs.partner
      ORDER BY CASE WHEN other.sign IS NULL THEN 2 + r.sign ELSE 0 END,
        CASE WHEN other.sign < 0 THEN other.file ELSE r.file END,
        CASE WHEN other.sign < 0 THEN other.pos ELSE r.pos END,
        least(pairs.own, pairs.partner), r.sign"""
        .formatted(changed, context.keep(pairs(changed)));
  }

  /**
   * Spreads the rows over buckets, and adds up their fingerprints with their signs. A bucket whose
   * sums are zero holds the same rows on both sides, however it was chosen, so a quick hash chooses
   * it. Returns a WHERE clause for the rows of the others.
   */
  private String inUnbalancedBuckets(String rows, long count, Fingerprint whole)
      throws SQLException {
    long buckets = Long.highestOneBit(Math.clamp(count / ROWS_PER_BUCKET, 1, MAX_BUCKETS));
    String bucket =
        "CAST(hash(hash(%s)) & CAST(%s AS UBIGINT) AS INTEGER)"
            .formatted(Sql.list(schema.columns().size(), i -> "c" + i), buckets - 1);
    String unbalanced =
        context.keep(
            """
      SELECT %s AS bucket FROM (%s) GROUP BY bucket
      HAVING sum(sign * CAST(%s >> 1 AS BIGINT)) <> 0 OR sum(sign * CAST(%s >> 1 AS BIGINT)) <> 0"""
                .formatted(bucket, rows, whole.high(), whole.low()));
    var any = new AtomicBoolean();
    context.forEach("FROM " + unbalanced + " LIMIT 1", _ -> any.set(true));
    // A bare IN becomes a semi join, which DuckDB may turn round and so hold every row in memory.
    return any.get()
        ? " WHERE coalesce(" + bucket + " IN (FROM " + unbalanced + "), false)"
        : " WHERE false";
  }

  /**
   * Where only some copies of a row cancel, those go first that have the same row id on both sides.
   */
  private static String uncancelled(String candidates) {
    return """
      WITH surpluses AS MATERIALIZED (
        SELECT high, low, CAST(sum(sign) AS BIGINT) AS surplus, (count(*) - abs(surplus)) // 2 AS cancelled
        FROM %1$s GROUP BY high, low HAVING surplus <> 0),
      repeats AS (
        SELECT *, count(*) OVER (PARTITION BY high, low, row_id) AS twins
        FROM %1$s JOIN (FROM surpluses WHERE cancelled > 0) USING (high, low))
      SELECT * FROM %1$s SEMI JOIN (FROM surpluses WHERE cancelled = 0) USING (high, low)
      UNION ALL
      SELECT * EXCLUDE (surplus, cancelled, twins) FROM repeats WHERE sign * surplus > 0
      QUALIFY row_number() OVER (PARTITION BY high, low ORDER BY twins DESC, file, pos) > cancelled"""
        .formatted(candidates);
  }

  /** Each row of an update with its partner, both by their {@code rowid} in the table. */
  private static String pairs(String changed) {
    return """
      WITH by_lineage AS MATERIALIZED (
        SELECT unnest([min(rowid), max(rowid)]) AS own, unnest([max(rowid), min(rowid)]) AS partner
        FROM %1$s WHERE row_id IS NOT NULL GROUP BY row_id HAVING count(*) = 2 AND sum(sign) = 0)
      FROM by_lineage
      UNION ALL
      SELECT unnest([min(r.rowid), max(r.rowid)]), unnest([max(r.rowid), min(r.rowid)])
      FROM %1$s r ANTI JOIN by_lineage ON own = r.rowid
      WHERE identifier IS NOT NULL GROUP BY identifier HAVING count(*) = 2 AND sum(sign) = 0"""
        .formatted(changed);
  }

  private String identifier() {
    List<Fingerprint> parts = new ArrayList<>();
    for (int i = 0; i < schema.columns().size(); i++) {
      addIdentifiers("c" + i, schema.columns().get(i), parts);
    }
    Fingerprint all = Fingerprint.ofAll(parts);
    return parts.isEmpty()
        ? "CAST(NULL AS BOOLEAN)"
        : "{'high': " + all.high() + ", 'low': " + all.low() + "}";
  }

  private void addIdentifiers(String value, Types.NestedField field, List<Fingerprint> parts) {
    if (schema.identifierFieldIds().contains(field.fieldId())) {
      parts.add(Fingerprint.of(value, field.type()));
    } else if (field.type() instanceof Types.StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        addIdentifiers(Sql.field(value, i), struct.fields().get(i), parts);
      }
    }
  }
}
