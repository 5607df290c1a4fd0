package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.metadata.MetadataLogEntry;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.NodeKind;
import java.time.ZoneOffset;

/** An entry of the metadata log. Its file may well have been cleaned up. */
public record EarlierMetadataNode(MetadataLogEntry entry) implements TreeNode {
  @Override
  public String key() {
    return "metadata " + entry.file();
  }

  @Override
  public NodeAddress address() {
    return new NodeAddress.OfMetadataFile(entry.file());
  }

  @Override
  public RowAppearance appearance() {
    return RowAppearance.of(NodeKind.METADATA_FILE)
        .name(ShortText.shortName(entry.file()))
        .note(entry.writtenAt().atOffset(ZoneOffset.UTC).toLocalDate().toString())
        .hint(entry.file())
        .hint("Written " + Quantities.instant(entry.writtenAt()));
  }
}
