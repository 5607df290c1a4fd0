package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.FileFilter;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import java.util.Optional;

/** A data or delete file: one entry of a manifest. */
public record FileNode(long snapshotId, ManifestEntry entry, FileFilter filter)
    implements TreeNode {

  /** Rows in a data file, and rows taken away by a delete file. */
  public static String rowsOf(ContentFile file) {
    return switch (file.content()) {
      case DATA, UNKNOWN -> Quantities.count(file.recordCount());
      case POSITION_DELETES, EQUALITY_DELETES -> ShortText.minus(file.recordCount());
    };
  }

  /** A deletion vector's own size, not that of the file that it shares. */
  public static long sizeOf(ContentFile file) {
    return file.contentSizeInBytes().orElse(file.sizeInBytes());
  }

  @Override
  public String key() {
    return "entry " + entry.index() + " " + entry.manifest().path();
  }

  @Override
  public NodeAddress.OfFile address() {
    return NodeAddress.OfFile.of(snapshotId, entry);
  }

  @Override
  public Optional<String> requiredFile() {
    return entry.isLive() ? Optional.of(entry.file().path()) : Optional.empty();
  }

  @Override
  public RowAppearance appearance() {
    ContentFile file = entry.file();
    RowAppearance appearance =
        RowAppearance.of(NodeKind.of(file))
            .strong(file.partition().briefText())
            .name(ShortText.shortName(file.path()))
            .figures(rowsOf(file), Quantities.size(sizeOf(file)))
            .hint(file.path());
    boolean addedHere = entry.snapshotId().filter(id -> id.value() == snapshotId).isPresent();
    return switch (entry.status()) {
      case ADDED ->
          appearance.chip(addedHere ? "added" : "", Tone.SUCCESS).judged(filter.judge(entry));
      case EXISTING -> appearance.judged(filter.judge(entry));
      case DELETED ->
          appearance
              .chip("removed", Tone.NEUTRAL)
              .hint("No longer part of the table: queries do not read it.")
              .dim();
      case UNKNOWN -> appearance.chip("status " + entry.statusCode(), Tone.WARNING);
    };
  }
}
