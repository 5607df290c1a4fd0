package dev.icekeel.diagnose.explore;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.scan.DeleteIndex;
import dev.icekeel.table.scan.DeleteScope;
import dev.icekeel.table.work.Progress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The live data files that a delete file applies to.
 *
 * @param damage why there may be others
 */
public record DeleteTargets(List<ManifestEntry> files, List<Damage> damage) {
  public static DeleteTargets of(
      TableState state, DeleteIndex index, ManifestEntry delete, Progress progress) {
    Set<Damage> damage = new LinkedHashSet<>();
    List<ManifestEntry> files =
        ManifestWalk.of(state, progress, damage::add)
            .only(ManifestFile.Content.DATA)
            .liveEntries()
            .filter(data -> applies(delete, data, index, damage))
            .toList();
    return new DeleteTargets(files, List.copyOf(damage));
  }

  private static boolean applies(
      ManifestEntry delete, ManifestEntry data, DeleteIndex index, Set<Damage> damage) {
    DeleteScope scope = DeleteScope.of(delete, data);
    if (scope != DeleteScope.APPLIES && scope != DeleteScope.UNDECIDABLE) {
      return false;
    }
    // Only the index knows whether a deletion vector has superseded the delete.
    Reading<List<ManifestEntry>> applying = index.forFile(data);
    applying.damage().ifPresent(damage::add);
    String manifest = delete.manifest().path();
    return applying.decoded().orElse(List.of()).stream()
        .anyMatch(
            other -> other.index() == delete.index() && other.manifest().path().equals(manifest));
  }
}
