package dev.icekeel.catalog.moved;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.work.CurrentWork;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Finds the listed files whose guessed place in a copy holds some other file of the same name. It
 * reads all of the table's manifests, so that the answer does not depend on what a query opens.
 */
final class SameNamedFiles {
  private final Table table;
  private final CopyLayout layout;
  private final Storage store;

  /** The recorded paths that were guessed to lie at each place. */
  private final Map<String, Set<String>> guesses = new HashMap<>();

  private final Map<String, Damage> wrong = new HashMap<>();

  private SameNamedFiles(Table table, CopyLayout layout, Storage store) {
    this.table = table;
    this.layout = layout;
    this.store = store;
  }

  /** Returns what to report, instead of reading the other file, for each such recorded path. */
  static Map<String, Damage> in(Table table, CopyLayout layout, Storage store) {
    var search = new SameNamedFiles(table, layout, store);
    search.forEachFile(search::noteGuess);
    search.forEachFile(search::noteRivals);
    return search.wrong;
  }

  private void noteGuess(ContentFile file, CopyLayout.Place place) {
    if (place.isGuess()) {
      String path = table.metadata().absolute(file.path());
      guesses.computeIfAbsent(place.tail(), _ -> new HashSet<>()).add(path);
      if (store.open(layout.pathOf(place.tail())).length() != file.sizeInBytes()) {
        wrong.put(path, Damage.missing(path));
      }
    }
  }

  private void noteRivals(ContentFile file, CopyLayout.Place place) {
    String path = table.metadata().absolute(file.path());
    for (String guessed : guesses.getOrDefault(place.tail(), Set.of())) {
      if (CopyLayout.isSame(guessed, path)) {
        continue;
      }
      if (!place.isGuess()) {
        wrong.put(guessed, Damage.missing(guessed));
      } else if (!wrong.containsKey(path) || !wrong.get(path).isFault()) {
        wrong.putIfAbsent(
            guessed, CopyLayout.ambiguity(guessed, path, layout.pathOf(place.tail())));
      }
    }
  }

  /**
   * Visits each live file of every snapshot, with its place in the copy. Damage is passed over,
   * since whoever needs that manifest will meet it.
   */
  private void forEachFile(BiConsumer<ContentFile, CopyLayout.Place> action) {
    ManifestWalk.ofAllSnapshots(table, CurrentWork.CANCELLATION, _ -> {})
        .liveEntries()
        .forEach(
            entry ->
                action.accept(
                    entry.file(), layout.placeOf(table.metadata().absolute(entry.path()))));
  }
}
