package dev.icekeel.app.window.learn;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.Refusal;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.viewers.changes.ChangesView;

/** Names nodes by what they are, since the sample's file names mean nothing to a lesson. */
final class Sights {
  private Sights() {}

  static Sight.OfNode metadataFile() {
    return new Sight.OfNode(_ -> new NodeAddress.Root());
  }

  static Sight.OfNode layouts() {
    return new Sight.OfNode(_ -> new NodeAddress.Layouts());
  }

  static Sight.OfNode snapshot() {
    return new Sight.OfNode(state -> new NodeAddress.OfSnapshot(id(state)));
  }

  static Sight.OfNode manifestList() {
    return new Sight.OfNode(state -> new NodeAddress.OfManifestList(id(state)));
  }

  static Sight.OfNode manifestOf(String commit) {
    return new Sight.OfNode(
        state ->
            new NodeAddress.OfManifest(
                id(state), entry(state, commit, FileContent.DATA).manifest().path()));
  }

  static Sight.OfNode fileOf(String commit, FileContent content) {
    return new Sight.OfNode(
        state -> NodeAddress.OfFile.of(id(state), entry(state, commit, content)));
  }

  static Sight.OfNode dataFileOf(String commit) {
    return fileOf(commit, FileContent.DATA);
  }

  static Sight.OfNode columnOf(String commit, String column) {
    return new Sight.OfNode(
        state ->
            new NodeAddress.OfColumn(
                NodeAddress.OfFile.of(id(state), entry(state, commit, FileContent.DATA)),
                state.schema().findField(column).fieldId()));
  }

  static Sight query(String sql) {
    return new Sight.OfQuery(sql);
  }

  static Sight rowHistory(String condition) {
    return new Sight.OfRowHistory(condition);
  }

  static Sight changes(String tab) {
    return new Sight.OfView(ChangesView.TITLE, tab);
  }

  static Sight view(String title) {
    return new Sight.OfView(title, "");
  }

  private static long id(TableState state) {
    return state.snapshot().orElseThrow().id();
  }

  /** The first live file that a commit such as "#3" added. */
  private static ManifestEntry entry(TableState state, String commit, FileContent content) {
    long added = id(state.table().at(AsOf.parse(commit, state.table().metadata())));
    return state.manifestList().orRefuse().manifests().stream()
        .flatMap(listed -> state.table().manifest(listed).orRefuse().liveEntries())
        .filter(
            entry ->
                entry.file().content() == content
                    && entry.snapshotId().filter(id -> id.value() == added).isPresent())
        .findFirst()
        .orElseThrow(() -> new Refusal("The sample table has no such file from " + commit + "."));
  }
}
