package dev.icekeel.viewers.explore.node;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.scan.Verdict;
import dev.icekeel.viewers.explore.facts.Tally;
import dev.icekeel.viewers.explore.facts.Words;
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

  /** Whether this snapshot wrote it, rather than taking it over from its parent. */
  public boolean isNew() {
    return listed.length().isPresent()
        && listed.addedSnapshotId().equals(OptionalLong.of(snapshotId));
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
  public Look look() {
    boolean deletes = listed.content() == ManifestFile.Content.DELETES;
    OptionalLong rows = listed.rows().live();
    return Look.of(NodeKind.MANIFEST)
        .with(Look.Voice.NAME, Words.shortName(listed.path()))
        .with(Look.Voice.MUTED, deletes ? "deletes" : "")
        .chip(isNew() ? "new" : "", Tone.SUCCESS)
        .figures(
            deletes && rows.isPresent() ? Words.minus(rows.getAsLong()) : Words.count(rows),
            Words.size(listed.length()))
        .hint(listed.path())
        .judged(verdict);
  }

  @Override
  public List<TreeNode> children(Tally filtered) {
    Reading<Manifest> manifest = table.manifest(listed);
    List<TreeNode> files =
        manifest.decoded().map(Manifest::entries).orElse(List.of()).stream()
            .filter(filtered.filter()::shows)
            .<TreeNode>map(entry -> new FileNode(snapshotId, entry, filtered.filter()))
            .toList();
    return DamageNode.after(GroupNode.paged(this, "Entries", files), manifest, address());
  }
}
