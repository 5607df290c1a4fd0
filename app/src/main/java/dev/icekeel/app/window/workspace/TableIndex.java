package dev.icekeel.app.window.workspace;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.diagnose.search.SearchWords;
import dev.icekeel.viewers.task.BackgroundTask;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.Tasks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import javafx.util.Subscription;

/** Every name in each open catalog, listed when someone first searches and kept until Refresh. */
public final class TableIndex {
  /** A catalog's names, or why they are not known yet. */
  public record Names(List<CatalogEntry> entries, Optional<String> note) {
    /** Those whose full name holds every word of the text, in any case. */
    public List<CatalogEntry> matching(String text) {
      SearchWords words = SearchWords.of(text);
      return entries.stream().filter(entry -> words.areIn(entry.name().toString())).toList();
    }
  }

  private final Tasks tasks;
  private final Map<Source, BackgroundTask> listings = new HashMap<>();
  private final ObservableMap<Source, Names> known = FXCollections.observableHashMap();

  TableIndex(Tasks tasks) {
    this.tasks = tasks;
  }

  /** What is known now; listeners hear when there is more. */
  public Names of(Source source) {
    if (!listings.containsKey(source)) {
      listings.put(
          source,
          tasks.start(
              "Listing " + source.title(),
              source.catalog()::allEntries,
              entries -> known.put(source, new Names(entries, Optional.empty())),
              failure ->
                  known.put(source, new Names(List.of(), Optional.of(Failures.message(failure))))));
    }
    return known.getOrDefault(source, new Names(List.of(), Optional.of("Listing…")));
  }

  public Subscription onChange(Runnable listener) {
    return known.subscribe(listener);
  }

  void forget(Source source) {
    Optional.ofNullable(listings.remove(source)).ifPresent(BackgroundTask::drop);
    known.remove(source);
  }
}
