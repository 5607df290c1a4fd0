package dev.icekeel.table;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Schema;

/**
 * A table at one point in its history.
 *
 * @param snapshot empty if the table has none, or if there is an obstacle
 * @param obstacle why no query can be answered, though the rest can be shown; the schema is then
 *     the best that could be found, perhaps with no columns
 * @param notices what is odd about the metadata file but does not change an answer
 */
public record TableState(
    Table table,
    AsOf asOf,
    Optional<Snapshot> snapshot,
    Schema schema,
    Optional<Damage> obstacle,
    List<String> notices) {
  /** Refuses, naming the cause, if queries cannot be answered. */
  public void requireReadable() {
    if (obstacle.isPresent()) {
      throw obstacle.get().exception();
    }
  }

  /** The snapshot's manifests; none for a table that has no snapshot yet. */
  public Reading<ManifestList> manifestList() {
    return snapshot
        .map(table::manifestList)
        .orElseGet(
            () ->
                obstacle.isPresent()
                    ? new Reading.Unreadable<>(obstacle.get())
                    : new Reading.Whole<>(new ManifestList(List.of(), Map.of(), List.of(), false)));
  }
}
