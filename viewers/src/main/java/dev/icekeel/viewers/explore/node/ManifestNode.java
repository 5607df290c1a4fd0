package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.FilterCount;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.scan.Verdict;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A manifest, as its snapshot's list describes it. */
public record ManifestNode(
    Table table, long snapshotId, ManifestFile listed, Optional<Verdict> verdict)
    implements TreeNode {
  public static String keyOf(String path) {
    return "manifest " + path;
  }

  public boolean isNew() {
    return isNew(listed, snapshotId);
  }

  /** Whether a snapshot wrote the manifest, rather than taking it over from its parent. */
  public static boolean isNew(ManifestFile manifest, long snapshotId) {
    return manifest.length().isPresent()
        && manifest.addedSnapshotId().equals(OptionalLong.of(snapshotId));
  }

  @Override
  public String key() {
    return keyOf(listed.path());
  }

  @Override
  public NodeAddress address() {
    return new NodeAddress.OfManifest(snapshotId, listed.path());
  }

  @Override
  public boolean isLeaf() {
    return false;
  }

  @Override
  public Optional<String> requiredFile() {
    return Optional.of(listed.path());
  }

  @Override
  public RowAppearance appearance() {
    boolean deletes = listed.content() == ManifestFile.Content.DELETES;
    OptionalLong rows = listed.rows().live();
    return RowAppearance.of(NodeKind.MANIFEST)
        .name(ShortText.shortName(listed.path()))
        .note(deletes ? "deletes" : "")
        .chip(isNew() ? "new" : "", Tone.SUCCESS)
        .figures(
            deletes && rows.isPresent() ? ShortText.minus(rows.getAsLong()) : ShortText.count(rows),
            ShortText.size(listed.length()))
        .hint(listed.path())
        .judged(verdict);
  }

  @Override
  public List<TreeNode> children(FilterCount filtered) {
    Reading<Manifest> manifest = table.manifest(listed);
    List<TreeNode> files =
        manifest.decoded().map(Manifest::entries).orElse(List.of()).stream()
            .filter(filtered.filter()::shows)
            .<TreeNode>map(entry -> new FileNode(snapshotId, entry, filtered.filter()))
            .toList();
    return DamageNode.after(
        GroupNode.paged(this, "Entries", files), listed.damage().or(manifest::damage), address());
  }
}
