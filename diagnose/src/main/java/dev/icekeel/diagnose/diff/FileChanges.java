package dev.icekeel.diagnose.diff;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Locale;

/** The manifests that two states share or do not, and the files that only one of them has. */
public record FileChanges(
    List<ManifestFile> reusedManifests,
    List<ManifestFile> newManifests,
    List<ManifestFile> droppedManifests,
    List<ManifestEntry> added,
    List<ManifestEntry> removed) {

  /** Reads no manifest that both have. Refuses by name if one of the others is damaged. */
  public static FileChanges of(TableState from, TableState to, Progress progress) {
    List<ManifestFile> before = ManifestWalk.of(from, progress, Damage::refuse).listed();
    List<ManifestFile> after = ManifestWalk.of(to, progress, Damage::refuse).listed();
    List<ManifestFile> fresh = Multisets.minus(after, before, ManifestFile::path);
    List<ManifestFile> dropped = Multisets.minus(before, after, ManifestFile::path);
    List<ManifestEntry> old = live(from, dropped, progress);
    List<ManifestEntry> now = live(to, fresh, progress);
    return new FileChanges(
        Multisets.minus(after, fresh, ManifestFile::path),
        fresh,
        dropped,
        Multisets.minus(now, old, FileIdentity::of),
        Multisets.minus(old, now, FileIdentity::of));
  }

  static List<ManifestEntry> live(
      TableState state, List<ManifestFile> manifests, Progress progress) {
    return ManifestWalk.over(state.table(), manifests, progress, Damage::refuse)
        .liveEntries()
        .toList();
  }

  /** As in "data" or "deletion vector". */
  public static String kindOf(ContentFile file) {
    return file.isDeletionVector()
        ? "deletion vector"
        : file.content().name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
