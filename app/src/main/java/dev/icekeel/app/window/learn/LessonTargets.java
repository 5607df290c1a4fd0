package dev.icekeel.app.window.learn;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import dev.icekeel.viewers.changes.ChangesView;
import dev.icekeel.viewers.session.SnapshotView;

/** Names nodes by what they are, since the sample's file names mean nothing to a lesson. */
final class LessonTargets {
  private LessonTargets() {}

  static LessonTarget.OfNode metadataFile() {
    return new LessonTarget.OfNode(_ -> new NodeAddress.Root());
  }

  static LessonTarget.OfNode layouts() {
    return new LessonTarget.OfNode(_ -> new NodeAddress.Layouts());
  }

  static LessonTarget.OfNode snapshot() {
    return new LessonTarget.OfNode(state -> new NodeAddress.OfSnapshot(id(state)));
  }

  static LessonTarget.OfNode manifestList() {
    return new LessonTarget.OfNode(state -> new NodeAddress.OfManifestList(id(state)));
  }

  static LessonTarget.OfNode manifestOf(String commit) {
    return new LessonTarget.OfNode(
        state ->
            new NodeAddress.OfManifest(
                id(state), entry(state, commit, FileContent.DATA).manifest().path()));
  }

  static LessonTarget.OfNode fileOf(String commit, FileContent content) {
    return new LessonTarget.OfNode(
        state -> NodeAddress.OfFile.of(id(state), entry(state, commit, content)));
  }

  static LessonTarget.OfNode dataFileOf(String commit) {
    return fileOf(commit, FileContent.DATA);
  }

  static LessonTarget.OfNode columnOf(String commit, String column) {
    return new LessonTarget.OfNode(
        state ->
            new NodeAddress.OfColumn(
                NodeAddress.OfFile.of(id(state), entry(state, commit, FileContent.DATA)),
                state.schema().findField(column).fieldId()));
  }

  static LessonTarget query(String sql) {
    return new LessonTarget.OfQuery(sql);
  }

  static LessonTarget rowHistory(String condition) {
    return new LessonTarget.OfRowHistory(condition);
  }

  static LessonTarget changes(String tab) {
    return new LessonTarget.OfView(ChangesView.TITLE, tab);
  }

  static LessonTarget check(String tab) {
    return new LessonTarget.OfView(SnapshotView.CHECK, tab);
  }

  static LessonTarget repaired(LessonTarget target) {
    return new LessonTarget.OfRepaired(target);
  }

  private static long id(TableState state) {
    return state.snapshot().orElseThrow().id();
  }

  /** The first live file that a commit such as "#3" added. */
  private static ManifestEntry entry(TableState state, String commit, FileContent content) {
    long added = id(state.table().at(AsOf.parse(commit, state.table().metadata())));
    return ManifestWalk.of(state, Progress.NONE, Damage::refuse)
        .liveEntries()
        .filter(
            entry ->
                entry.file().content() == content
                    && entry.snapshotId().filter(id -> id.value() == added).isPresent())
        .findFirst()
        .orElseThrow(() -> new Refusal("The sample table has no such file from " + commit + "."));
  }
}
