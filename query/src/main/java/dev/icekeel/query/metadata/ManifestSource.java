package dev.icekeel.query.metadata;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.InvalidField;
import dev.icekeel.table.metadata.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Walks the manifests that a metadata table is made from, and reports those it cannot read. */
record ManifestSource(TableState state, Reach reach, StatementContext workspace) {
  private static final Pattern LOSES_ITEM =
      Pattern.compile("[\\w-]+|.*\\.(snapshot-id|timestamp-ms|metadata-file)");

  enum Reach {
    ONE_SNAPSHOT,
    ALL_SNAPSHOTS
  }

  /** A manifest as one snapshot lists it. */
  record Listed(long snapshotId, ManifestFile manifest) {}

  /** A list of the metadata file that lost an item in parsing gives only a partial answer. */
  static void requireAllItems(Table table, String jsonKey, StatementContext workspace) {
    for (InvalidField flaw : table.metadata().flawsUnder(jsonKey)) {
      if (LOSES_ITEM.matcher(flaw.where()).matches()) {
        workspace.leaveOut(
            Damage.corrupt(
                table.metadataFile().path(), "cannot be listed in full: " + flaw.message()));
      }
    }
  }

  Stream<Listed> listed() {
    state.notices().forEach(workspace::notice);
    if (reach == Reach.ONE_SNAPSHOT) {
      return manifestsOf(state.snapshot().map(Snapshot::id).orElse(0L), state.manifestList());
    }
    requireAllItems(state.table(), "snapshots", workspace);
    return state.table().metadata().snapshots().inOrder().stream()
        .flatMap(snapshot -> manifestsOf(snapshot.id(), state.table().manifestList(snapshot)));
  }

  /**
   * Every entry, whatever its status. Over all snapshots, a manifest that they share is read once.
   */
  Stream<ManifestEntry> entries(Predicate<ManifestFile.Content> wanted) {
    Set<String> seen = new HashSet<>();
    List<ManifestFile> manifests =
        listed()
            .map(Listed::manifest)
            .filter(
                manifest ->
                    wanted.test(manifest.content())
                        && (reach == Reach.ONE_SNAPSHOT || seen.add(manifest.path())))
            .toList();
    return state
        .table()
        .manifests(manifests, workspace.progress())
        .flatMap(
            manifest -> {
              manifest.reading().damage().ifPresent(workspace::leaveOut);
              return manifest.reading().decoded().map(Manifest::entries).orElse(List.of()).stream();
            });
  }

  Stream<ManifestEntry> liveEntries(Predicate<ManifestFile.Content> wanted) {
    return entries(wanted)
        .filter(
            entry -> {
              if (entry.status() == ManifestEntry.Status.UNKNOWN) {
                workspace.leaveOut(
                    Damage.unsupported(
                        entry.manifest().path(),
                        "has an entry with the unknown status " + entry.statusCode()));
              }
              return entry.isLive();
            });
  }

  private Stream<Listed> manifestsOf(long snapshotId, Reading<ManifestList> list) {
    workspace.progress().checkCancelled();
    list.damage().ifPresent(workspace::leaveOut);
    return list.decoded().map(ManifestList::manifests).orElse(List.of()).stream()
        .map(manifest -> new Listed(snapshotId, manifest));
  }
}
