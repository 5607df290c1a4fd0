package dev.icekeel.repair.change;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The entries of a manifest to write. They are made when asked for, so that one manifest at a time
 * is in memory.
 */
public interface DraftManifest {
  List<DraftEntry> entries(Progress progress);

  /** The entries that a manifest has now. */
  static DraftManifest of(Table table, ManifestFile listed) {
    return progress ->
        ManifestWalk.over(table, List.of(listed), progress, Damage::refuse)
            .entries()
            .map(DraftEntry::of)
            .toList();
  }

  /** The same manifest with each entry changed, or left out where the change gives none. */
  default DraftManifest edited(Function<DraftEntry, Optional<DraftEntry>> change) {
    return progress ->
        entries(progress).stream().flatMap(entry -> change.apply(entry).stream()).toList();
  }
}
