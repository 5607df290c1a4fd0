package dev.icekeel.diagnose.search;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Times;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what the metadata file alone can: refs, snapshots, and the files that it names. */
public final class MetadataSearch {
  private static final int MOST_OF_A_KIND = 20;

  /** Shorter text would match some id or path by chance. */
  private static final int DISTINCTIVE = 4;

  private final Table table;
  private final TableMetadata metadata;
  private final SearchTerms terms;

  private MetadataSearch(Table table, SearchTerms terms) {
    this.table = table;
    this.metadata = table.metadata();
    this.terms = terms;
  }

  public static List<SearchHit> find(Table table, SearchTerms terms) {
    MetadataSearch search = new MetadataSearch(table, terms);
    return Stream.of(search.time(), search.refs(), search.files(), search.snapshots())
        .flatMap(hits -> hits.limit(MOST_OF_A_KIND))
        .toList();
  }

  /** The same, and the damaged metadata file for which an earlier one stands in. */
  public static List<SearchHit> find(LoadedTable loaded, Table table, SearchTerms terms) {
    Stream<SearchHit> damaged =
        loaded.metadata().damage().stream()
            .filter(_ -> terms.text().length() >= DISTINCTIVE)
            .flatMap(
                damage ->
                    new MetadataSearch(table, terms)
                        .file(
                            SearchHit.Kind.METADATA_FILE,
                            loaded.metadataFile(),
                            "the current metadata file, which cannot be read",
                            new NodeAddress.Root()));
    return Stream.concat(damaged, find(table, terms).stream()).toList();
  }

  private Stream<SearchHit> time() {
    try {
      return Times.parse(terms.text()).stream()
          .flatMap(
              time -> {
                AsOf asOf = new AsOf.Time(time);
                return table.at(asOf).snapshot().stream()
                    .map(
                        snapshot ->
                            new SearchHit(
                                SearchHit.Kind.SNAPSHOT,
                                title(snapshot),
                                "current at " + Quantities.instant(time),
                                new SearchHit.ToPointInHistory(asOf)));
              })
          .toList()
          .stream();
    } catch (Refusal _) {
      // A time that is half typed, or before the table's history, is no match.
      return Stream.empty();
    }
  }

  private Stream<SearchHit> refs() {
    return metadata.refs().values().stream()
        .filter(ref -> terms.areIn(ref.name()))
        .flatMap(
            ref ->
                metadata.snapshots().byId(ref.snapshotId()).stream()
                    .map(
                        snapshot ->
                            new SearchHit(
                                ref.isBranch() ? SearchHit.Kind.BRANCH : SearchHit.Kind.TAG,
                                ref.name(),
                                (ref.isBranch() ? "branch at " : "tag at ") + title(snapshot),
                                new SearchHit.ToPointInHistory(new AsOf.Ref(ref.name())))));
  }

  private Stream<SearchHit> snapshots() {
    return metadata.snapshots().inOrder().reversed().stream()
        .flatMap(
            snapshot ->
                reason(snapshot)
                    .map(
                        why ->
                            SearchHit.of(
                                SearchHit.Kind.SNAPSHOT,
                                title(snapshot),
                                why,
                                new NodeAddress.OfSnapshot(snapshot.id())))
                    .stream());
  }

  private Optional<String> reason(Snapshot snapshot) {
    String id = Long.toString(snapshot.id());
    String label = metadata.snapshots().label(snapshot);
    String text = terms.text();
    if (label.equals(text) || label.equals("#" + text) || id.equals(text)) {
      return Optional.of(id);
    }
    if (text.length() < DISTINCTIVE) {
      return Optional.empty();
    }
    if (id.startsWith(text) || (id.length() > 2 * DISTINCTIVE && terms.mentions(id))) {
      return Optional.of(id);
    }
    return snapshot.summary().entrySet().stream()
        .filter(this::fits)
        .findFirst()
        .map(entry -> entry.getKey() + " = " + entry.getValue());
  }

  /** Writers leave their application or query id in the summary, under keys of their own. */
  private boolean fits(Map.Entry<String, String> entry) {
    String key = entry.getKey();
    String value = entry.getValue();
    boolean isId = key.endsWith("id") && value.length() > 2 * DISTINCTIVE;
    boolean isCounter = !isId && value.chars().allMatch(Character::isDigit);
    return !isCounter && (terms.areIn(value) || (isId && terms.mentions(value)));
  }

  private Stream<SearchHit> files() {
    if (terms.text().length() < DISTINCTIVE) {
      return Stream.empty();
    }
    return Stream.of(
            file(
                SearchHit.Kind.METADATA_FILE,
                table.metadataFile().path(),
                "the open metadata file",
                new NodeAddress.Root()),
            metadata.snapshots().inOrder().reversed().stream()
                .flatMap(
                    snapshot ->
                        snapshot.manifestList().stream()
                            .filter(this::fitsName)
                            .flatMap(
                                path ->
                                    file(
                                        SearchHit.Kind.MANIFEST_LIST,
                                        path,
                                        "manifest list of " + metadata.snapshots().label(snapshot),
                                        new NodeAddress.OfManifestList(snapshot.id())))),
            Stream.concat(metadata.statistics().stream(), metadata.partitionStatistics().stream())
                .flatMap(
                    each ->
                        file(
                            SearchHit.Kind.STATISTICS_FILE,
                            each.path(),
                            "statistics",
                            new NodeAddress.OfStatistics(each.path()))),
            metadata.metadataLog().reversed().stream()
                .flatMap(
                    each ->
                        file(
                            SearchHit.Kind.METADATA_FILE,
                            each.file(),
                            "earlier metadata file",
                            new NodeAddress.OfMetadataFile(each.file()))))
        .flatMap(hits -> hits);
  }

  private Stream<SearchHit> file(
      SearchHit.Kind kind, String path, String detail, NodeAddress node) {
    return fitsName(path)
        ? Stream.of(SearchHit.of(kind, FileNames.of(path), detail, node))
        : Stream.empty();
  }

  private boolean fitsName(String path) {
    return terms.fitPath(FileNames.of(path));
  }

  private String title(Snapshot snapshot) {
    return metadata.snapshots().label(snapshot)
        + snapshot.operation().map(" "::concat).orElse("")
        + " · "
        + Quantities.instant(snapshot.committedAt());
  }
}
