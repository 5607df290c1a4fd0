package dev.icekeel.query.relation;

import dev.icekeel.table.scan.Filter;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * What a query needs of a relation. The query applies its own filter again, so a relation may give
 * more rows and more fields than this.
 *
 * @param columns the relation's columns, and after them the hidden ones that the query names
 * @param neededIds the fields that are read, with all that lie above and below them
 * @param filter rows that fail it are of no use
 * @param limit present if any so many rows will do
 */
public record ScanRequest(
    Types.StructType columns, Set<Integer> neededIds, Filter filter, OptionalLong limit) {
  public static ScanRequest everything(Types.StructType columns) {
    return first(OptionalLong.empty(), columns);
  }

  /** Every field of so many rows. */
  public static ScanRequest first(OptionalLong rows, Types.StructType columns) {
    return new ScanRequest(columns, TypeUtil.indexById(columns).keySet(), Filter.none(), rows);
  }

  public boolean needs(int fieldId) {
    return neededIds.contains(fieldId);
  }
}
