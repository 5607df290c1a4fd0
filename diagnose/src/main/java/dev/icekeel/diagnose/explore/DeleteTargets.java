package dev.icekeel.diagnose.explore;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.scan.DeleteIndex;
import dev.icekeel.table.scan.DeleteScope;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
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
    List<ManifestEntry> files = new ArrayList<>();
    Set<Damage> damage = new LinkedHashSet<>();
    Reading<ManifestList> list = state.manifestList();
    list.damage().ifPresent(damage::add);
    List<ManifestFile> data =
        list.decoded().map(ManifestList::manifests).orElse(List.of()).stream()
            .filter(manifest -> manifest.content() == ManifestFile.Content.DATA)
            .toList();
    ManifestWalk.over(state.table(), data, progress, _ -> {})
        .manifests()
        .forEach(
            manifest -> {
              manifest.reading().damage().ifPresent(damage::add);
              manifest.reading().decoded().stream()
                  .flatMap(Manifest::liveEntries)
                  .forEach(
                      entry -> {
                        DeleteScope scope = DeleteScope.of(delete, entry);
                        if (scope == DeleteScope.APPLIES || scope == DeleteScope.UNDECIDABLE) {
                          // Only the index knows whether a deletion vector has superseded the
                          // delete.
                          Reading<List<ManifestEntry>> applying = index.forFile(entry);
                          applying.damage().ifPresent(damage::add);
                          if (applying.decoded().orElse(List.of()).stream()
                              .anyMatch(
                                  other ->
                                      other.index() == delete.index()
                                          && other
                                              .manifest()
                                              .path()
                                              .equals(delete.manifest().path()))) {
                            files.add(entry);
                          }
                        }
                      });
            });
    return new DeleteTargets(List.copyOf(files), List.copyOf(damage));
  }
}
