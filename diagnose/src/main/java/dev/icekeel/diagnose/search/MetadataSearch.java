package dev.icekeel.diagnose.search;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.diagnose.search.SearchHit.Kind;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.StatisticsFile;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Times;
import dev.icekeel.table.work.Refusal;
import java.time.Instant;
import java.util.ArrayList;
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
        .flatMap(hits -> hits.stream().limit(MOST_OF_A_KIND))
        .toList();
  }

  /** The same, and the damaged metadata file for which an earlier one stands in. */
  public static List<SearchHit> find(LoadedTable loaded, Table table, SearchTerms terms) {
    List<SearchHit> hits = new ArrayList<>();
    if (loaded.metadata().damage().isPresent()) {
      String detail = "the current metadata file, which cannot be read";
      new MetadataSearch(table, terms)
          .addFile(hits, Kind.METADATA_FILE, loaded.metadataFile(), detail, new NodeAddress.Root());
    }
    hits.addAll(find(table, terms));
    return hits;
  }

  private List<SearchHit> time() {
    try {
      return Times.parse(terms.text()).flatMap(this::snapshotAt).stream().toList();
    } catch (Refusal _) {
      // A time that is half typed, or before the table's history, is no match.
      return List.of();
    }
  }

  private Optional<SearchHit> snapshotAt(Instant time) {
    AsOf asOf = new AsOf.Time(time);
    String detail = "current at " + Quantities.instant(time);
    var target = new SearchHit.ToPointInHistory(asOf);
    return table
        .at(asOf)
        .snapshot()
        .map(snapshot -> new SearchHit(Kind.SNAPSHOT, title(snapshot), detail, target));
  }

  private List<SearchHit> refs() {
    List<SearchHit> hits = new ArrayList<>();
    for (SnapshotRef ref : metadata.refs().values()) {
      Optional<Snapshot> snapshot = metadata.snapshots().byId(ref.snapshotId());
      if (snapshot.isPresent() && terms.areIn(ref.name())) {
        String detail = (ref.isBranch() ? "branch at " : "tag at ") + title(snapshot.get());
        var target = new SearchHit.ToPointInHistory(new AsOf.Ref(ref.name()));
        hits.add(
            new SearchHit(ref.isBranch() ? Kind.BRANCH : Kind.TAG, ref.name(), detail, target));
      }
    }
    return hits;
  }

  private List<SearchHit> snapshots() {
    List<SearchHit> hits = new ArrayList<>();
    for (Snapshot snapshot : metadata.snapshots().inOrder().reversed()) {
      if (hits.size() == MOST_OF_A_KIND) {
        break;
      }
      var node = new NodeAddress.OfSnapshot(snapshot.id());
      reason(snapshot)
          .ifPresent(why -> hits.add(SearchHit.of(Kind.SNAPSHOT, title(snapshot), why, node)));
    }
    return hits;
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

  /**
   * Whether an entry of a snapshot's summary matches the search. Writers leave their application or
   * query id in the summary, under keys of their own.
   */
  private boolean fits(Map.Entry<String, String> entry) {
    String key = entry.getKey();
    String value = entry.getValue();
    boolean isId = key.endsWith("id") && value.length() > 2 * DISTINCTIVE;
    boolean isCounter = !isId && value.chars().allMatch(Character::isDigit);
    return !isCounter && (terms.areIn(value) || (isId && terms.mentions(value)));
  }

  private List<SearchHit> files() {
    List<SearchHit> hits = new ArrayList<>();
    String open = table.metadataFile().path();
    addFile(hits, Kind.METADATA_FILE, open, "the open metadata file", new NodeAddress.Root());
    for (Snapshot snapshot : metadata.snapshots().inOrder().reversed()) {
      String detail = "manifest list of " + metadata.snapshots().label(snapshot);
      var node = new NodeAddress.OfManifestList(snapshot.id());
      snapshot
          .manifestList()
          .ifPresent(path -> addFile(hits, Kind.MANIFEST_LIST, path, detail, node));
    }
    for (StatisticsFile file :
        Stream.concat(metadata.statistics().stream(), metadata.partitionStatistics().stream())
            .toList()) {
      var node = new NodeAddress.OfStatistics(file.path());
      addFile(hits, Kind.STATISTICS_FILE, file.path(), "statistics", node);
    }
    for (var earlier : metadata.metadataLog().reversed()) {
      var node = new NodeAddress.OfMetadataFile(earlier.file());
      addFile(hits, Kind.METADATA_FILE, earlier.file(), "earlier metadata file", node);
    }
    return hits;
  }

  /** Adds a hit for a file if its name matches. */
  private void addFile(
      List<SearchHit> hits, Kind kind, String path, String detail, NodeAddress node) {
    String name = FileNames.of(path);
    if (hits.size() < MOST_OF_A_KIND
        && terms.text().length() >= DISTINCTIVE
        && terms.fitPath(name)) {
      hits.add(SearchHit.of(kind, name, detail, node));
    }
  }

  private String title(Snapshot snapshot) {
    return metadata.snapshots().label(snapshot)
        + snapshot.operation().map(" "::concat).orElse("")
        + " · "
        + Quantities.instant(snapshot.committedAt());
  }
}
