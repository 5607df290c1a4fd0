package dev.icekeel.diagnose.check.inspection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.catalog.Notice;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.index.CheckedFile;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.KnownList;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.MetadataJson;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The table under a check, as rules see it. */
public final class CheckContext {
  private final LoadedTable loaded;
  private final TableState state;
  private final JsonNode json;
  private final SnapshotOrder order;
  private final HistoryIndex index;
  private final FindingCollector collector;
  private final CheckOptions options;
  private final Progress progress;
  private final List<IllegalTypeChange> illegalTypeChanges;
  private final Optional<MappedFields> nameMapping;
  private final Map<Integer, Columns> columns = new ConcurrentHashMap<>();
  private final OtherTables otherTables;
  private @Nullable List<TwoSpellings> twoSpellings;

  public CheckContext(
      LoadedTable loaded,
      TableState state,
      FindingCollector collector,
      CheckOptions options,
      Progress progress) {
    this.loaded = loaded;
    this.state = state;
    this.collector = collector;
    this.options = options;
    this.progress = progress;
    TableMetadata metadata = state.table().metadata();
    json = MetadataJson.read(state.table().metadataFile()).orRefuse();
    order =
        new SnapshotOrder(
            metadata.snapshots(), state.snapshot().or(() -> presumedCurrent(metadata)));
    nameMapping = parseNameMapping(metadata);
    index = new HistoryIndex(state.table(), order, progress);
    illegalTypeChanges =
        IllegalTypeChange.along(order.selectedLine(), metadata.schemas(), state.schema());
    otherTables =
        options.catalog().orElseGet(() -> new OtherTables(loaded.source(), false, progress));
  }

  /** The same table and index, for findings that are kept apart from the report's. */
  public CheckContext(CheckContext table, FindingCollector collector) {
    this.collector = collector;
    loaded = table.loaded;
    state = table.state;
    options = table.options;
    progress = table.progress;
    json = table.json;
    order = table.order;
    nameMapping = table.nameMapping;
    index = table.index;
    illegalTypeChanges = table.illegalTypeChanges;
    otherTables = table.otherTables;
  }

  /** The snapshot that was most likely meant, where the metadata file has lost its current one. */
  private static Optional<Snapshot> presumedCurrent(TableMetadata metadata) {
    SnapshotRef main = metadata.refs().get(SnapshotRef.MAIN);
    if (main == null) {
      return Optional.empty();
    }
    Snapshots snapshots = metadata.snapshots();
    Optional<Snapshot> lastLogged =
        metadata.snapshotLog().reversed().stream()
            .flatMap(entry -> snapshots.byId(entry.snapshotId()).stream())
            .findFirst();
    return snapshots.byId(main.snapshotId()).or(() -> lastLogged);
  }

  public LoadedTable loaded() {
    return loaded;
  }

  /** Whether the files are read from another place than the recorded one. */
  public boolean isCopy() {
    return loaded.notices().stream().anyMatch(notice -> notice.kind() == Notice.Kind.REDIRECTED);
  }

  /**
   * Whether this is a copy with a fault that copying may have caused, so that it proves nothing of
   * the original.
   */
  boolean isDamagedCopy() {
    return isCopy() && Rule.OF_LOST_BYTES.stream().anyMatch(collector::hasFailed);
  }

  /** Needs the manifests to have been read. */
  public List<TwoSpellings> twoSpellings() {
    if (twoSpellings == null) {
      twoSpellings = TwoSpellings.among(index);
    }
    return twoSpellings;
  }

  OtherTables otherTables() {
    return otherTables;
  }

  public TableState state() {
    return state;
  }

  public TableMetadata metadata() {
    return state.table().metadata();
  }

  public StoredFile metadataFile() {
    return state.table().metadataFile();
  }

  /** The metadata file as written, with what the parser left out. */
  public JsonNode json() {
    return json;
  }

  public Storage storage() {
    return state.table().storage();
  }

  public SnapshotOrder snapshotOrder() {
    return order;
  }

  public HistoryIndex index() {
    return index;
  }

  public FindingCollector collector() {
    return collector;
  }

  public CheckOptions options() {
    return options;
  }

  public Progress progress() {
    return progress;
  }

  /** Empty if the table has none that parses. */
  public Optional<MappedFields> nameMapping() {
    return nameMapping;
  }

  private static Optional<MappedFields> parseNameMapping(TableMetadata metadata) {
    try {
      return Optional.ofNullable(metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
          .map(json -> NameMappingParser.fromJson(json).asMappedFields());
    } catch (RuntimeException _) {
      return Optional.empty();
    }
  }

  public List<IllegalTypeChange> illegalTypeChanges() {
    return illegalTypeChanges;
  }

  /** The columns under which the files of these snapshots are read. */
  public Columns columnsIn(RoaringBitmap snapshots) {
    Schemas schemas = metadata().schemas();
    OptionalInt id =
        order.hasSelected(snapshots)
            ? OptionalInt.empty()
            : order.representing(snapshots).schemaId();
    Schema schema =
        id.isPresent() ? schemas.byId(id.getAsInt()).orElse(state.schema()) : state.schema();
    return columns.computeIfAbsent(
        schema.schemaId(), _ -> new Columns(schemas.all(), schema, illegalTypeChanges));
  }

  public KnownList listOf(Snapshot snapshot) {
    return new KnownList(
        snapshot, snapshot.manifestList().orElse(metadataFile().path()), order.only(snapshot));
  }

  /** Starts a finding about the metadata file. */
  public FindingBuilder finding(CheckStage check) {
    return new FindingBuilder(collector, check.rule(), metadataFile().path());
  }

  /** Starts a finding about a file that no snapshot needs. */
  public FindingBuilder finding(CheckStage check, String path) {
    return new FindingBuilder(collector, check.rule(), path);
  }

  /** Starts a finding about a file, in all the snapshots that have it. */
  public FindingBuilder finding(CheckStage check, CheckedFile subject) {
    var finding = new FindingBuilder(collector, check.rule(), subject.path());
    RoaringBitmap snapshots = subject.snapshots();
    finding.rank =
        order.hasSelected(snapshots)
            ? Integer.MAX_VALUE
            : snapshots.isEmpty() ? 0 : snapshots.last();
    if (subject instanceof KnownFile file) {
      file.vectorRange().ifPresent(range -> finding.vectorOffset = OptionalLong.of(range.offset()));
    }
    return finding
        .in(snapshots)
        .at(subject.address(order))
        .affecting(subject.rows(), subject.partitions());
  }
}
