package dev.icekeel.diagnose.search;

import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownManifest;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.ListedManifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds manifests, data files and delete files in the selected snapshot. A whole file name, as from
 * a stack trace, is then looked for in every other snapshot, each manifest once.
 */
public final class FileSearch {
  private static final int MOST = 40;
  private static final int LEAST_TEXT = 3;

  /** Unreadable counts the manifests and lists in which a match may be hiding. */
  public record Result(List<SearchHit> hits, int unreadable) {}

  private final SearchTerms terms;
  private final HistoryIndex index;
  private final List<SearchHit> hits = new ArrayList<>();
  private final List<SearchHit> removed = new ArrayList<>();

  private FileSearch(TableState state, SearchTerms terms, Progress progress) {
    this.terms = terms;
    var order = new SnapshotOrder(state.table().metadata().snapshots(), state.snapshot());
    this.index = new HistoryIndex(state.table(), order, progress);
  }

  public static Result find(TableState state, SearchTerms terms, Progress progress) {
    FileSearch search = new FileSearch(state, terms, progress);
    if (terms.text().length() >= LEAST_TEXT) {
      state.snapshot().ifPresent(search::look);
    }
    if (terms.namesFile()) {
      for (Snapshot other : search.index.order().all().reversed()) {
        if (search.hits.isEmpty() && !state.snapshot().equals(Optional.of(other))) {
          search.look(other);
        }
      }
    }
    int unreadable = (int) search.index.damage().stream().map(Damage::file).distinct().count();
    return new Result(
        List.copyOf(search.hits.isEmpty() ? search.removed : search.hits), unreadable);
  }

  /** Searches those manifests of a snapshot that no earlier call has. */
  private void look(Snapshot snapshot) {
    String label = index.order().label(snapshot);
    List<KnownManifest> unseen = index.readLists(List.of(snapshot));
    for (KnownManifest manifest : unseen) {
      String name = FileNames.of(manifest.path());
      if (hits.size() < MOST && terms.fitPath(name)) {
        var node = new NodeAddress.OfManifest(snapshot.id(), manifest.path());
        hits.add(SearchHit.of(SearchHit.Kind.MANIFEST, name, "manifest in " + label, node));
      }
    }
    int enough = terms.namesFile() ? 1 : MOST;
    try (Stream<ListedManifest> manifests = index.read(unseen)) {
      manifests
          .takeWhile(_ -> hits.size() < enough)
          .forEach(manifest -> look(manifest, snapshot, label));
    }
  }

  private void look(ListedManifest manifest, Snapshot snapshot, String label) {
    manifest.entries().stream()
        .filter(entry -> terms.fitPath(withinTable(entry.path())))
        .limit(MOST)
        .forEach(entry -> add(entry, snapshot, label));
  }

  private void add(ManifestEntry entry, Snapshot snapshot, String label) {
    boolean isRemoved = entry.status() == ManifestEntry.Status.DELETED;
    List<SearchHit> into = isRemoved ? removed : hits;
    String folder = FileNames.folderOf(withinTable(entry.file().path()));
    if (into.size() < MOST) {
      into.add(
          SearchHit.of(
              SearchHit.Kind.of(entry.file()),
              FileNames.of(entry.file().path()),
              (folder.isEmpty() ? "" : folder + " · ")
                  + (isRemoved ? "removed, as of " : "in ")
                  + label,
              NodeAddress.OfFile.of(snapshot.id(), entry)));
    }
  }

  /** Strips the table's location: every path starts with it, so a match there says nothing. */
  private String withinTable(String path) {
    return index
        .metadata()
        .location()
        .filter(path::startsWith)
        .map(location -> path.substring(location.length()).replaceFirst("^/*(data/)?", ""))
        .orElse(path);
  }
}
