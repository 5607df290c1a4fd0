package dev.icekeel.table.manifest;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.Definitions;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A manifest as one snapshot sees it: stored entries, with what they inherit from the manifest
 * list.
 */
public final class Manifest {
  final ManifestRecords stored;

  /** Makes a relative path absolute. */
  final UnaryOperator<String> paths;

  private final ManifestFile listed;
  private final Schemas schemas;
  private final Optional<PartitionSpec> spec;
  private final PartitionDecoder partitions;
  private final Optional<Damage> undefinedEntry;
  private volatile long @Nullable [] assignedRowIds;

  private Manifest(
      ManifestFile listed,
      ManifestRecords stored,
      Schemas schemas,
      Function<Integer, Optional<PartitionSpec>> specs,
      UnaryOperator<String> paths) {
    this.paths = paths;
    this.listed = listed;
    this.stored = stored;
    this.schemas = schemas;
    Map<String, String> header = stored.records.header();
    String headerId = header.getOrDefault("partition-spec-id", "0");
    int specId =
        listed
            .specId()
            .orElseGet(() -> headerId.matches("\\d{1,9}") ? Integer.parseInt(headerId) : 0);
    this.spec =
        specs
            .apply(specId)
            .or(
                () ->
                    Definitions.specOfHeader(
                        specId, header.getOrDefault("partition-spec", ""), schemas));
    this.partitions = new PartitionDecoder(specId, spec, stored);
    this.undefinedEntry = firstUndefinedEntry();
  }

  /**
   * Joins a manifest's records to its entry in a manifest list. It is partial if it is cut off, or
   * has an entry whose meaning is not defined.
   */
  public static Reading<Manifest> of(
      ManifestFile listed, Reading<ManifestRecords> records, TableMetadata table) {
    Reading<Manifest> reading =
        records.map(
            stored -> new Manifest(listed, stored, table.schemas(), table::spec, table::absolute));
    if (reading instanceof Reading.Whole<Manifest>(Manifest manifest) && manifest.lacksBlocks()) {
      return new Reading.Partial<>(
          manifest,
          Damage.corrupt(
              listed.path(),
              "is cut off between two Avro blocks: it has "
                  + manifest.length()
                  + " of "
                  + listed.length().orElseThrow()
                  + " bytes, and fewer entries than the manifest list counts"));
    }
    if (reading instanceof Reading.Whole<Manifest>(Manifest manifest)
        && manifest.undefinedEntry.isPresent()) {
      return new Reading.Partial<>(manifest, manifest.undefinedEntry.get());
    }
    return reading;
  }

  /**
   * Reads a manifest without its table, by the schema and spec in its own header. Whatever its
   * entries would inherit is unknown.
   */
  public static Reading<Manifest> readAlone(StoredFile file) {
    return ManifestRecords.read(file)
        .map(
            stored ->
                new Manifest(
                    ManifestFile.unlisted(file.path(), contentOf(stored), OptionalLong.empty()),
                    stored,
                    Definitions.schemaOfHeader(stored.records.header().getOrDefault("schema", "")),
                    _ -> Optional.empty(),
                    path -> path));
  }

  private static ManifestFile.Content contentOf(ManifestRecords stored) {
    boolean deletes = "deletes".equals(stored.records.header().get("content"));
    return deletes ? ManifestFile.Content.DELETES : ManifestFile.Content.DATA;
  }

  public ManifestFile listed() {
    return listed;
  }

  public String path() {
    return listed.path();
  }

  /** The real length of the file. */
  public long length() {
    return stored.fileLength;
  }

  /** Whether the file is Parquet, which only the draft of format version 4 allows, and not Avro. */
  public boolean isParquet() {
    return stored.isParquet;
  }

  /** The keys of the Avro header or the Parquet footer. */
  public Map<String, String> header() {
    return stored.records.header();
  }

  /** The table's schemas, or the header's for a manifest read alone. */
  public Schemas schemas() {
    return schemas;
  }

  public int specId() {
    return partitions.specId();
  }

  /** The table's spec with that id or, failing that, the header's. */
  public Optional<PartitionSpec> spec() {
    return spec;
  }

  /** Fields that lack the id that the specification gives them. */
  public List<String> fieldsFoundByName() {
    return stored.fieldsFoundByName;
  }

  /** Every entry, deleted ones too. They are views, made on demand. */
  public List<ManifestEntry> entries() {
    return new Entries();
  }

  /** The files that a scan reads: the added and existing entries whose meaning is defined. */
  public Stream<ManifestEntry> liveEntries() {
    Stream<ManifestEntry> live = entries().stream().filter(ManifestEntry::isLive);
    return undefinedEntry.isEmpty() ? live : live.filter(entry -> entry.damage().isEmpty());
  }

  /** The damage of the first entry that has any. */
  Optional<Damage> undefinedEntry() {
    return undefinedEntry;
  }

  private Optional<Damage> firstUndefinedEntry() {
    for (ManifestEntry entry : entries()) {
      Optional<Damage> damage = entry.damage();
      if (damage.isPresent()) {
        return damage;
      }
    }
    return Optional.empty();
  }

  Partition partition(int index) {
    return partitions.decode(index);
  }

  /** Whether entries were written before sequence numbers existed, so that all of theirs are 0. */
  boolean predatesSequenceNumbers() {
    return listed.length().isPresent()
        ? listed.sequenceNumber() == 0
        : stored.sequenceNumber == null;
  }

  /** Live files without a first row id take theirs in turn, starting at the manifest's. */
  long assignedRowId(int index) {
    long[] assigned = assignedRowIds;
    if (assigned == null) {
      assigned = new long[stored.records.size()];
      long next = listed.firstRowId().orElseThrow();
      for (ManifestEntry entry : entries()) {
        assigned[entry.index()] = next;
        if (entry.isLive() && entry.file().storedFirstRowId().isEmpty()) {
          next += entry.file().recordCount();
        }
      }
      assignedRowIds = assigned;
    }
    return assigned[index];
  }

  /**
   * A file cut exactly between blocks is valid Avro; only the list's length and counts betray it.
   */
  private boolean lacksBlocks() {
    OptionalLong live = listed.files().live();
    return !isParquet()
        && listed.length().orElse(0) > length()
        && (live.isPresent()
            ? stored.records.size() < live.getAsLong() + listed.files().deleted().orElse(0)
            : stored.records.size() == 0);
  }

  private final class Entries extends AbstractList<ManifestEntry> implements RandomAccess {
    @Override
    public ManifestEntry get(int index) {
      return new ManifestEntry(Manifest.this, Objects.checkIndex(index, size()));
    }

    @Override
    public int size() {
      return stored.records.size();
    }
  }
}
