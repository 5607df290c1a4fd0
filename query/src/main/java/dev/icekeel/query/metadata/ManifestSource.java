package dev.icekeel.query.metadata;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.InvalidField;
import dev.icekeel.table.metadata.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Walks the manifests that a metadata table is made from, and reports those it cannot read. */
record ManifestSource(TableState state, Scope scope, StatementContext context) {

  enum Scope {
    ONE_SNAPSHOT,
    ALL_SNAPSHOTS
  }

  /** A manifest as one snapshot lists it. */
  record Listed(long snapshotId, ManifestFile manifest) {}

  /** Reports as left out whatever a list of the metadata file lost in parsing. */
  static void requireAllItems(Table table, String jsonKey, StatementContext context) {
    for (InvalidField field : table.metadata().invalidFieldsUnder(jsonKey)) {
      if (field.losesItem()) {
        context.leaveOut(
            Damage.corrupt(
                table.metadataFile().path(), "cannot be listed in full: " + field.message()));
      }
    }
  }

  Stream<Listed> listed() {
    state.notices().forEach(context::notice);
    if (scope == Scope.ONE_SNAPSHOT) {
      long id = state.snapshot().map(Snapshot::id).orElse(0L);
      return manifestsOf(id, ManifestWalk.of(state, context.progress(), this::noteUndefined));
    }
    Table table = state.table();
    requireAllItems(table, "snapshots", context);
    return table.metadata().snapshots().inOrder().stream()
        .flatMap(
            snapshot ->
                manifestsOf(
                    snapshot.id(),
                    ManifestWalk.of(table, snapshot, context.progress(), this::noteUndefined)));
  }

  /** Every entry as it is stored, whatever its status. */
  Stream<ManifestEntry> entries() {
    return ManifestWalk.over(
            state.table(), distinctManifests(), context.progress(), this::noteUndefined)
        .entries();
  }

  Stream<ManifestEntry> liveEntries(Predicate<ManifestFile.Content> wanted) {
    List<ManifestFile> manifests = distinctManifests();
    manifests.forEach(manifest -> manifest.damage().ifPresent(context::leaveOut));
    return ManifestWalk.over(state.table(), manifests, context.progress(), context::leaveOut)
        .where(manifest -> wanted.test(manifest.content()))
        .liveEntries();
  }

  /** Over all snapshots, a manifest that they share counts once. */
  private List<ManifestFile> distinctManifests() {
    Set<String> seen = new HashSet<>();
    return listed()
        .map(Listed::manifest)
        .filter(manifest -> scope == Scope.ONE_SNAPSHOT || seen.add(manifest.path()))
        .toList();
  }

  /** A list of what is stored is exact even where the meaning of an item is not defined. */
  private void noteUndefined(Damage damage) {
    if (damage.kind() == Damage.Kind.UNDEFINED) {
      context.notice(damage.message());
    } else {
      context.leaveOut(damage);
    }
  }

  private static Stream<Listed> manifestsOf(long snapshotId, ManifestWalk walk) {
    return walk.listed().stream().map(manifest -> new Listed(snapshotId, manifest));
  }
}
