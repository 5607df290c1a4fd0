package dev.icekeel.diagnose.layout;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;

/** Walks a snapshot's live files, holding only a few manifests at a time. */
final class LiveFiles {
  private LiveFiles() {}

  interface Visitor {
    /** The key tells a file from every other in the snapshot, and is the same on each walk. */
    void visit(long key, ManifestEntry entry);
  }

  /** Visits what can be read, and returns what could not. */
  static List<Damage> walk(TableState state, Progress progress, Visitor visitor) {
    Reading<ManifestList> list = state.manifestList();
    List<Damage> damage = new ArrayList<>();
    list.damage().ifPresent(damage::add);
    List<ManifestFile> listed = list.decoded().map(ManifestList::manifests).orElse(List.of());
    int[] position = {0};
    ManifestWalk.over(state.table(), listed, progress, _ -> {})
        .manifests()
        .forEachOrdered(
            manifest -> {
              progress.checkCancelled();
              long base = (long) position[0]++ << Integer.SIZE;
              manifest.reading().damage().ifPresent(damage::add);
              manifest
                  .reading()
                  .decoded()
                  .ifPresent(
                      read ->
                          read.liveEntries()
                              .forEach(entry -> visitor.visit(base + entry.index(), entry)));
            });
    return List.copyOf(damage);
  }

  static List<Damage> walkData(TableState state, Progress progress, Visitor visitor) {
    return walk(
        state,
        progress,
        (key, entry) -> {
          if (entry.file().content() == FileContent.DATA) {
            visitor.visit(key, entry);
          }
        });
  }
}
