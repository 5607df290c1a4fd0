package dev.icekeel.query.metadata;

import dev.icekeel.query.metadata.ManifestSource.Scope;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.scan.PositionDeleteRows;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The metadata tables by name. Those made from the metadata file alone are the same at any
 * snapshot.
 */
public final class MetadataTables {
  private static final Map<String, Function<TableState, Relation>> BY_NAME = new LinkedHashMap<>();

  static {
    BY_NAME.put("snapshots", HistoryTables::snapshots);
    BY_NAME.put("history", HistoryTables::history);
    BY_NAME.put("refs", HistoryTables::refs);
    BY_NAME.put("metadata_log_entries", HistoryTables::metadataLog);
    BY_NAME.put("properties", HistoryTables::properties);
    BY_NAME.put("partitions", PartitionsTable::of);
    BY_NAME.put(
        "position_deletes",
        state ->
            new PositionDeleteRows(
                state,
                context ->
                    new ManifestSource(state, Scope.ONE_SNAPSHOT, context)
                        .liveEntries(content -> content != ManifestFile.Content.DATA)));
    for (Scope scope : Scope.values()) {
      String prefix = scope == Scope.ALL_SNAPSHOTS ? "all_" : "";
      BY_NAME.put(prefix + "manifests", state -> ManifestsTable.of(state, scope));
      BY_NAME.put(prefix + "entries", state -> FileTables.entries(state, scope));
      BY_NAME.put(prefix + "files", state -> FileTables.files(state, scope, _ -> true));
      BY_NAME.put(
          prefix + "data_files",
          state ->
              FileTables.files(state, scope, content -> content != ManifestFile.Content.DELETES));
      BY_NAME.put(
          prefix + "delete_files",
          state -> FileTables.files(state, scope, content -> content != ManifestFile.Content.DATA));
    }
  }

  /** What can follow the {@code $}. */
  public static final List<String> NAMES = List.copyOf(BY_NAME.keySet());

  private MetadataTables() {}

  public static Optional<Relation> named(String name, TableState state) {
    Optional<Damage> obstacle = state.obstacle();
    if (obstacle.isPresent() && obstacle.get().kind() == Damage.Kind.UNSUPPORTED) {
      throw obstacle.get().exception();
    }
    return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)))
        .map(table -> table.apply(state));
  }
}
