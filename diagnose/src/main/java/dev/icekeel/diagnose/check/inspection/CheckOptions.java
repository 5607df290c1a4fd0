package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.catalog.TableName;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Reading;
import java.time.Instant;
import java.util.List;

/**
 * What a check knows beyond the table itself.
 *
 * @param neighbours the other tables of the catalog, where they are checked together
 * @param consumers the ids of the snapshots from which streams mean to resume
 */
public record CheckOptions(Instant now, List<Neighbour> neighbours, List<Long> consumers) {
  public CheckOptions(Instant now, List<Neighbour> neighbours) {
    this(now, neighbours, List.of());
  }

  /** A table, and the folders that it writes to as they are read. */
  public record Neighbour(TableName name, List<String> folders) {
    public static Neighbour of(TableName name, Table table) {

      return new Neighbour(
          name,
          table.metadata().folders().stream()
              .flatMap(
                  folder -> Reading.of(() -> table.storage().resolve(folder)).decoded().stream())
              .toList());
    }
  }
}
