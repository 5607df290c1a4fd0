package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.catalog.store.Places;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One data or delete file that the table lists under two spellings of its path. */
public record TwoSpellings(KnownFile earlier, KnownFile later) {
  /** Compares the names of files only in those folders that are spelled in several ways. */
  static List<TwoSpellings> among(HistoryIndex index) {
    Map<String, String> places = new HashMap<>();
    index.folders().forEach(folder -> places.put(folder, Places.of(folder)));
    Set<String> seen = new HashSet<>();
    Set<String> respelled = new HashSet<>();
    for (String place : places.values()) {
      if (!seen.add(place)) {
        respelled.add(place);
      }
    }
    if (respelled.isEmpty()) {
      return List.of();
    }
    Map<String, List<KnownFile>> byPlace = new HashMap<>();
    List<TwoSpellings> pairs = new ArrayList<>();
    for (KnownFile file : index.files()) {
      String folder = places.get(file.folder());
      if (respelled.contains(folder) && !file.isDeletionVector()) {
        List<KnownFile> same =
            byPlace.computeIfAbsent(folder + "/" + file.name(), _ -> new ArrayList<>(1));
        same.forEach(earlier -> pairs.add(new TwoSpellings(earlier, file)));
        same.add(file);
      }
    }
    return pairs;
  }
}
