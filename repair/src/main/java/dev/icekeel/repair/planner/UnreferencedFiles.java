package dev.icekeel.repair.planner;

import dev.icekeel.catalog.store.Locations;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.repair.change.DraftFile;
import dev.icekeel.table.avro.AvroContainer;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.Magic;
import dev.icekeel.table.file.orc.OrcFooter;
import dev.icekeel.table.file.puffin.Blob;
import dev.icekeel.table.file.puffin.PuffinFile;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.manifest.PartitionSummary;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.work.Parallel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Type;

/**
 * The unreferenced files of the table's folder, as the entries that a lost manifest could have had
 * for them.
 */
final class UnreferencedFiles {
  private static final int COMPARED_BYTES = 8 << 20;

  private final CheckedTable checked;
  private final FileMeasurer measurer;
  private final Map<String, StoredFile> files = new TreeMap<>();
  private final Map<Map.Entry<String, Integer>, List<DraftFile>> described =
      new ConcurrentHashMap<>();
  private final Map<String, Partition> takenData = new HashMap<>();
  private final Set<FileIdentity> taken = new HashSet<>();
  private final Set<String> puffinFiles = new TreeSet<>();

  /** The specs for which a data file lacks a source column, as one imported from Hive does. */
  private final Set<Integer> specsLackingColumns = ConcurrentHashMap.newKeySet();

  UnreferencedFiles(CheckedTable checked) {
    this.checked = checked;
    measurer = new FileMeasurer(checked.table());
    String metadata = Locations.child(checked.metadata().location().orElseThrow(), "metadata/");
    for (StoredFile file : checked.unreferenced()) {
      String path = checked.recordedPathOf(file);
      if (!path.startsWith(metadata)) {
        files.put(path, file);
      }
    }
    // A Puffin file is referenced as soon as one of its vectors is, and a lost manifest may have
    // had the others.
    for (KnownFile vector : checked.index().deletes()) {
      if (vector.isDeletionVector() && vector.vectorRange().isPresent()) {
        taken.add(FileIdentity.ofVector(vector.path(), vector.vectorRange().get().offset()));
        puffinFiles.add(vector.path());
      }
    }
  }

  /**
   * Those that no manifest has taken, and whose kind and partition fit a manifest. In the order of
   * their names.
   */
  List<DraftFile> candidatesFor(ManifestFile lost) {
    Optional<PartitionSpec> spec = checked.metadata().spec(lost.specId().orElse(0));
    if (spec.isEmpty()) {
      return List.of();
    }
    boolean isData = lost.content() == ManifestFile.Content.DATA;
    Set<String> paths = new LinkedHashSet<>(files.keySet());
    if (!isData) {
      paths.addAll(puffinFiles);
    }
    List<DraftFile> candidates = new ArrayList<>();
    Parallel.each(
        paths,
        2 * checked.table().storage().parallelism(),
        "Reading unreferenced files",
        checked.progress(),
        path -> describe(path, spec.get(), isData),
        candidates::addAll);
    candidates.removeIf(file -> taken.contains(file.identity()) || !fits(lost, file.partition()));
    candidates.sort(Comparator.comparing(file -> FileNames.of(file.path())));
    return candidates;
  }

  /**
   * Whether a manifest's files may be there and yet be no candidates: the table keeps files outside
   * its folder, or a file does not show its partition.
   */
  boolean mayMissFilesOf(ManifestFile lost) {
    String location = checked.metadata().location().orElseThrow();
    Stream<String> folders =
        Stream.concat(
            Stream.ofNullable(
                checked.metadata().properties().get(TableProperties.WRITE_DATA_LOCATION)),
            checked.index().files().stream().map(KnownFile::folder).distinct());
    return folders.anyMatch(
            folder -> Locations.below(location, Locations.child(folder, "file")).isEmpty())
        || (lost.content() == ManifestFile.Content.DATA
            && specsLackingColumns.contains(lost.specId().orElse(0)));
  }

  /** Whether a partition lies in the ranges that the manifest list has for a manifest. */
  static boolean fits(ManifestFile manifest, Partition partition) {
    if (partition.specId() != manifest.specId().orElse(0)) {
      return false;
    }
    for (int i = 0; i < Math.min(manifest.summaries().size(), partition.items().size()); i++) {
      PartitionSummary summary = manifest.summaries().get(i);
      Partition.Item item = partition.items().get(i);
      Optional<Type> type = item.field().resultType();
      boolean fits =
          item.value()
              .map(
                  value ->
                      SqlOrder.isNaN(value)
                          || type.isEmpty()
                          || (summary.lower().isPresent()
                              && !Range.decode(type.get(), summary.lower(), summary.upper())
                                  .excludes(value)))
              .orElse(summary.containsNull().orElse(true));
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  /** Takes a file for a manifest, and returns it with its column statistics. */
  DraftFile take(DraftFile file) {
    taken.add(file.identity());
    if (file.content() == FileContent.POSITION_DELETES) {
      return file;
    }
    takenData.put(file.path(), file.partition());
    return file.measured(
        file.size(), measurer.metrics(RowFile.open(stored(file.path()), file.format())));
  }

  /** Whether two files are the same byte for byte, as those of a job that was run again can be. */
  boolean areAlike(DraftFile one, DraftFile other) {
    if (one.size() != other.size()
        || !one.partition().equals(other.partition())
        || !one.vector().equals(other.vector())) {
      return false;
    }
    for (long offset = 0;
        offset < one.size() && !one.path().equals(other.path());
        offset += COMPARED_BYTES) {
      int length = (int) Math.min(COMPARED_BYTES, one.size() - offset);
      if (!Arrays.equals(
          stored(one.path()).read(offset, length), stored(other.path()).read(offset, length))) {
        return false;
      }
    }
    return true;
  }

  Instant modified(DraftFile file) {
    return stored(file.path()).modified();
  }

  /**
   * The rows of all the files, which is the most that a commit of which nothing else is left can
   * have added.
   */
  long allRows() {
    return files.values().stream()
        .flatMap(file -> Reading.of(() -> RowFile.open(file)).decoded().stream())
        .mapToLong(RowFile::rows)
        .sum();
  }

  private StoredFile stored(String path) {
    return Optional.ofNullable(files.get(path)).orElseGet(() -> checked.open(path).orRefuse());
  }

  private List<DraftFile> describe(String path, PartitionSpec spec, boolean isData) {
    var key = Map.entry((isData ? "data " : "deletes ") + path, spec.id());
    List<DraftFile> known = described.get(key);
    if (known == null) {
      Reading<List<DraftFile>> reading = Reading.of(() -> read(path, stored(path), spec, isData));
      reading
          .damage()
          .filter(damage -> damage.kind() == Damage.Kind.UNREACHABLE)
          .ifPresent(Damage::refuse);
      known = reading.decoded().orElse(List.of());
      described.put(key, known);
    }
    return known;
  }

  private List<DraftFile> read(String path, StoredFile stored, PartitionSpec spec, boolean isData) {
    if (Magic.atStartOf(stored).equals(Optional.of(Magic.PUFFIN))) {
      return isData ? List.of() : vectors(path, stored, spec);
    }
    if (!liesInFolderOf(path, spec)) {
      return List.of();
    }
    RowFile file = RowFile.open(stored);
    Map<String, String> header = headerOf(file);
    if (file.holds(MetadataColumns.DELETE_FILE_POS.fieldId())) {
      return isData ? List.of() : positionDeletes(path, file, spec).stream().toList();
    }
    List<Integer> equalityIds = isData ? List.of() : equalityIds(file, header);
    if (isData ? header.containsKey("delete-type") : equalityIds.isEmpty()) {
      return List.of();
    }
    if (isData
        && spec.fields().stream().anyMatch(field -> !file.holds(field.sourceIds().getFirst()))) {
      specsLackingColumns.add(spec.id());
    }
    // A writer keeps a file to one partition. Only a file of another spec can have several.
    Optional<Partition> partition =
        measurer
            .partition(file, spec, checked.metadata().specs().size() > 1 ? Long.MAX_VALUE : 1)
            .or(() -> isData ? Optional.empty() : partitionOfNeighbours(path, spec));
    return partition
        .map(
            each ->
                draft(
                    isData ? FileContent.DATA : FileContent.EQUALITY_DELETES,
                    path,
                    file.format().name(),
                    spec,
                    each,
                    stored.length(),
                    new Metrics(file.rows()),
                    equalityIds,
                    Optional.empty(),
                    Optional.empty()))
        .stream()
        .toList();
  }

  /** Where a path has partition folders, they must be as many as the spec has fields. */
  private boolean liesInFolderOf(String path, PartitionSpec spec) {
    String folder =
        Locations.below(checked.metadata().location().orElseThrow(), FileNames.folderOf(path))
            .orElse("");
    long depth = Stream.of(folder.split("/")).filter(name -> name.contains("=")).count();
    return depth == 0 || depth == spec.fields().size();
  }

  private static Map<String, String> headerOf(RowFile file) {
    return switch (file.format()) {
      case PARQUET -> file.footer().orElseThrow().keyValues();
      case ORC -> OrcFooter.read(file.stored()).orRefuse().keyValues();
      case AVRO -> AvroContainer.read(file.stored()).orRefuse().header();
    };
  }

  /**
   * Iceberg Java writes them into the file. Otherwise they are known only if the file has nothing
   * but one column, or the identifier fields.
   */
  private List<Integer> equalityIds(RowFile file, Map<String, String> header) {
    String stated = header.getOrDefault("delete-field-ids", "");
    if (stated.matches("\\d{1,9}(, ?\\d{1,9})*")) {
      return Stream.of(stated.split(", ?")).map(Integer::valueOf).toList();
    }
    List<Integer> ids =
        file.columns().stream()
            .flatMap(FileColumn::tree)
            .filter(column -> column.children().isEmpty())
            .map(column -> column.id().orElse(-1))
            .toList();
    Schema schema = checked.metadata().schemas().current().orElseThrow();
    boolean isKey = ids.size() == 1 || Set.copyOf(ids).equals(schema.identifierFieldIds());
    return isKey && !ids.contains(-1) && file.columns().size() < schema.columns().size()
        ? ids
        : List.of();
  }

  private Optional<DraftFile> positionDeletes(String path, RowFile file, PartitionSpec spec) {
    Set<String> targets = PositionReader.read(file).keySet();
    return targets.stream()
        .flatMap(target -> partitionOfData(target).stream())
        .findFirst()
        .or(() -> partitionOfNeighbours(path, spec))
        .map(
            partition ->
                draft(
                    FileContent.POSITION_DELETES,
                    path,
                    file.format().name(),
                    spec,
                    partition,
                    file.stored().length(),
                    FileMeasurer.ofPositions(file.rows(), targets),
                    List.of(),
                    targets.stream().findFirst().filter(_ -> targets.size() == 1),
                    Optional.empty()));
  }

  private List<DraftFile> vectors(String path, StoredFile stored, PartitionSpec spec) {
    List<DraftFile> vectors = new ArrayList<>();
    for (Blob blob : PuffinFile.read(stored).orRefuse().blobs()) {
      if (blob.isDeletionVector() && blob.cardinality().isPresent()) {
        blob.referencedDataFile()
            .flatMap(this::partitionOfData)
            .ifPresent(
                partition ->
                    vectors.add(
                        draft(
                            FileContent.POSITION_DELETES,
                            path,
                            "PUFFIN",
                            spec,
                            partition,
                            stored.length(),
                            new Metrics(blob.cardinality().orElseThrow()),
                            List.of(),
                            blob.referencedDataFile(),
                            Optional.of(blob.range()))));
      }
    }
    return vectors;
  }

  private Optional<Partition> partitionOfData(String path) {
    return checked
        .index()
        .find(path)
        .map(KnownFile::partition)
        .or(() -> Optional.ofNullable(takenData.get(path)));
  }

  /** The partition of the spec's files in the same folder, if it is a partition's folder. */
  private Optional<Partition> partitionOfNeighbours(String path, PartitionSpec spec) {
    if (spec.fields().isEmpty()) {
      return Optional.of(new Partition(spec.id(), List.of(), true));
    }
    String folder = FileNames.folderOf(path) + "/";
    List<Partition> partitions =
        Stream.concat(
                checked.index().files().stream()
                    .filter(file -> file.folder().equals(folder))
                    .map(KnownFile::partition),
                takenData.entrySet().stream()
                    .filter(file -> file.getKey().startsWith(folder))
                    .map(Map.Entry::getValue))
            .filter(partition -> partition.specId() == spec.id())
            .distinct()
            .limit(2)
            .toList();
    return partitions.size() == 1 && FileNames.of(FileNames.folderOf(path)).contains("=")
        ? Optional.of(partitions.getFirst())
        : Optional.empty();
  }

  private static DraftFile draft(
      FileContent content,
      String path,
      String format,
      PartitionSpec spec,
      Partition partition,
      long size,
      Metrics metrics,
      List<Integer> equalityIds,
      Optional<String> target,
      Optional<ByteRange> vector) {
    return new DraftFile(
        content,
        path,
        format,
        Optional.of(spec),
        partition,
        size,
        metrics,
        Optional.empty(),
        List.of(),
        equalityIds,
        OptionalLong.empty(),
        target,
        vector);
  }
}
