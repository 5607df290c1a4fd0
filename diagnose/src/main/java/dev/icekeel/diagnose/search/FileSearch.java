package dev.icekeel.diagnose.search;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ListedManifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  private final Table table;
  private final SearchTerms terms;
  private final Progress progress;
  private final Set<String> searched = new HashSet<>();
  private final List<SearchHit> hits = new ArrayList<>();
  private final List<SearchHit> removed = new ArrayList<>();
  private int unreadable;

  private FileSearch(Table table, SearchTerms terms, Progress progress) {
    this.table = table;
    this.terms = terms;
    this.progress = progress;
  }

  public static Result find(TableState state, SearchTerms terms, Progress progress) {
    FileSearch search = new FileSearch(state.table(), terms, progress);
    if (terms.text().length() >= LEAST_TEXT) {
      state.snapshot().ifPresent(search::look);
    }
    if (terms.namesFile()) {
      Iterator<Snapshot> others =
          state.table().metadata().snapshots().inOrder().reversed().stream()
              .filter(other -> !state.snapshot().equals(Optional.of(other)))
              .iterator();
      while (search.hits.isEmpty() && others.hasNext()) {
        search.look(others.next());
      }
    }
    return new Result(
        List.copyOf(search.hits.isEmpty() ? search.removed : search.hits), search.unreadable);
  }

  private void look(Snapshot snapshot) {
    progress.checkCancelled();
    Reading<ManifestList> list = table.manifestList(snapshot);
    list.damage().ifPresent(_ -> unreadable++);
    String label = table.metadata().snapshots().label(snapshot);
    List<ManifestFile> unseen =
        list.decoded().stream()
            .flatMap(each -> each.manifests().stream())
            .filter(each -> searched.add(each.path()))
            .toList();
    unseen.stream()
        .map(ManifestFile::path)
        .filter(path -> terms.fitPath(FileNames.of(path)))
        .limit(MOST)
        .forEach(
            path ->
                hits.add(
                    SearchHit.of(
                        SearchHit.Kind.MANIFEST,
                        FileNames.of(path),
                        "manifest in " + label,
                        new NodeAddress.OfManifest(snapshot.id(), path))));
    try (Stream<ListedManifest> manifests =
        ManifestWalk.over(table, unseen, progress, _ -> {}).manifests()) {
      manifests
          .takeWhile(_ -> hits.size() < (terms.namesFile() ? 1 : MOST))
          .forEach(
              manifest -> {
                manifest.reading().damage().ifPresent(_ -> unreadable++);
                manifest.reading().decoded().stream()
                    .flatMap(each -> each.entries().stream())
                    .filter(entry -> terms.fitPath(withinTable(entry.file().path())))
                    .limit(MOST)
                    .forEach(entry -> add(entry, snapshot, label));
              });
    }
  }

  private void add(ManifestEntry entry, Snapshot snapshot, String label) {
    List<SearchHit> into = entry.isLive() ? hits : removed;
    String folder = FileNames.folderOf(withinTable(entry.file().path()));
    if (into.size() < MOST) {
      into.add(
          SearchHit.of(
              SearchHit.Kind.of(entry.file()),
              FileNames.of(entry.file().path()),
              (folder.isEmpty() ? "" : folder + " · ")
                  + (entry.isLive() ? "in " : "removed, as of ")
                  + label,
              NodeAddress.OfFile.of(snapshot.id(), entry)));
    }
  }

  /** Every path starts with the table's location, so words that match there say nothing. */
  private String withinTable(String path) {
    return table
        .metadata()
        .location()
        .filter(path::startsWith)
        .map(location -> path.substring(location.length()).replaceFirst("^/*(data/)?", ""))
        .orElse(path);
  }
}
