package dev.icekeel.diagnose.check.inspection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.diagnose.index.CheckedFile;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.KnownList;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.metadata.MetadataJson;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.roaringbitmap.RoaringBitmap;

/** The table under a check, as rules see it. */
public final class CheckContext {
  private final LoadedTable loaded;
  private final TableState state;
  private final JsonNode json;
  private final SnapshotOrder order;
  private final HistoryIndex inventory;
  private final FindingCollector collector;
  private final CheckOptions options;
  private final Progress progress;
  private final List<IllegalTypeChange> retypings;
  private final Optional<MappedFields> nameMapping;
  private final Map<Integer, Columns> columns = new ConcurrentHashMap<>();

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
    inventory = new HistoryIndex(order);
    retypings = IllegalTypeChange.along(order.selectedLine(), metadata.schemas(), state.schema());
  }

  /** Where the metadata file has lost its current snapshot, that which was most likely meant. */
  private static Optional<Snapshot> presumedCurrent(TableMetadata metadata) {
    return Optional.ofNullable(metadata.refs().get(SnapshotRef.MAIN))
        .flatMap(
            main ->
                metadata
                    .snapshots()
                    .byId(main.snapshotId())
                    .or(
                        () ->
                            metadata.snapshotLog().reversed().stream()
                                .flatMap(
                                    entry -> metadata.snapshots().byId(entry.snapshotId()).stream())
                                .findFirst()));
  }

  public LoadedTable loaded() {
    return loaded;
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

  public SnapshotOrder lineage() {
    return order;
  }

  public HistoryIndex inventory() {
    return inventory;
  }

  public FindingCollector faults() {
    return collector;
  }

  public CheckOptions surroundings() {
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

  public List<IllegalTypeChange> retypings() {
    return retypings;
  }

  /** The columns under which the files of these snapshots are read. */
  public Columns columnsIn(RoaringBitmap snapshots) {
    Schemas schemas = metadata().schemas();
    Schema schema =
        order.hasSelected(snapshots)
            ? state.schema()
            : order.representing(snapshots).schemaId().stream()
                .boxed()
                .findFirst()
                .flatMap(schemas::byId)
                .orElse(state.schema());
    return columns.computeIfAbsent(
        schema.schemaId(),
        _ ->
            new Columns(
                schemas.all(),
                schema,
                retypings.stream()
                    .map(retyping -> retyping.column().id())
                    .collect(Collectors.toSet())));
  }

  /** Whether it is an equality delete without a partition, which applies to every one. */
  public boolean isGlobalDelete(KnownFile file) {
    return file.content() == FileContent.EQUALITY_DELETES
        && metadata()
            .spec(file.partition().specId())
            .filter(PartitionSpec::isUnpartitioned)
            .isPresent();
  }

  public KnownList listOf(Snapshot snapshot) {
    return new KnownList(
        snapshot, snapshot.manifestList().orElse(metadataFile().path()), order.only(snapshot));
  }

  /** Starts a fault of the metadata file. */
  public FindingBuilder fault(CheckStage check) {
    return new FindingBuilder(collector, check.rule(), metadataFile().path());
  }

  /** Starts a fault of a file that no snapshot needs. */
  public FindingBuilder fault(CheckStage check, String path) {
    return new FindingBuilder(collector, check.rule(), path);
  }

  /** Starts a fault of a file, in all the snapshots that have it. */
  public FindingBuilder fault(CheckStage check, CheckedFile subject) {
    var fault = new FindingBuilder(collector, check.rule(), subject.path());
    RoaringBitmap snapshots = subject.snapshots();
    fault.rank =
        order.hasSelected(snapshots)
            ? Integer.MAX_VALUE
            : snapshots.isEmpty() ? 0 : snapshots.last();
    if (subject instanceof KnownFile file) {
      file.vectorRange().ifPresent(range -> fault.vectorOffset = OptionalLong.of(range.offset()));
    }
    return fault
        .in(snapshots)
        .at(subject.address(order))
        .affecting(subject.rows(), subject.partitions());
  }
}
