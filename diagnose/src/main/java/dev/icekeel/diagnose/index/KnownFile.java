package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.manifest.ScopedFile;
import dev.icekeel.table.metadata.PartitionSpec;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A data file, delete file or deletion vector, without its column statistics. Its values are those
 * of its entry in the selected snapshot, or else of its newest entry.
 */
public final class KnownFile implements CheckedFile, ScopedFile {
  private static final long ABSENT = Long.MIN_VALUE;

  final FileIdentity key;
  private final KnownManifest manifest;
  private final int entryIndex;
  private final FileContent content;
  private final String format;
  private final Optional<PartitionSpec> spec;
  private final Partition partition;
  private final long recordCount;
  private final long size;
  private final long sequenceNumber;
  private final long firstRowId;
  private final @Nullable String target;
  private final @Nullable ByteRange vectorRange;
  RoaringBitmap snapshots;
  int removedIn = -1;

  KnownFile(
      FileIdentity key,
      KnownManifest manifest,
      ManifestEntry entry,
      String format,
      Partition partition) {
    ContentFile file = entry.file();
    this.key = key;
    this.manifest = manifest;
    this.entryIndex = entry.index();
    this.content = file.content();
    this.format = format;
    this.spec = entry.spec();
    this.partition = partition;
    this.recordCount = file.recordCount();
    this.size = file.sizeInBytes();
    this.sequenceNumber = entry.sequenceNumber().orElse(ABSENT);
    this.firstRowId = entry.firstRowId().map(Inheritable::value).orElse(ABSENT);
    this.target = file.onlyTarget().orElse(null);
    this.vectorRange =
        file.contentOffset().isPresent() && file.contentSizeInBytes().isPresent()
            ? new ByteRange(file.contentOffset().getAsLong(), file.contentSizeInBytes().getAsLong())
            : null;
    this.snapshots = manifest.snapshots();
  }

  public KnownManifest manifest() {
    return manifest;
  }

  public int entryIndex() {
    return entryIndex;
  }

  public String folder() {
    return key.folder();
  }

  public String name() {
    return key.name();
  }

  @Override
  public FileContent content() {
    return content;
  }

  public boolean isData() {
    return content == FileContent.DATA;
  }

  public boolean isDeletionVector() {
    return content == FileContent.POSITION_DELETES && format.equals("PUFFIN");
  }

  public String format() {
    return format;
  }

  @Override
  public Optional<PartitionSpec> spec() {
    return spec;
  }

  /** Equal partitions are one object. */
  @Override
  public Partition partition() {
    return partition;
  }

  public long recordCount() {
    return recordCount;
  }

  /** The recorded size of the whole file, which several deletion vectors may share. */
  public long size() {
    return size;
  }

  @Override
  public OptionalLong sequenceNumber() {
    return present(sequenceNumber);
  }

  public OptionalLong firstRowId() {
    return present(firstRowId);
  }

  @Override
  public Optional<String> target() {
    return Optional.ofNullable(target);
  }

  /** Where a deletion vector lies in its file. */
  public Optional<ByteRange> vectorRange() {
    return Optional.ofNullable(vectorRange);
  }

  /** The position of the last retained snapshot that marked the file as deleted. */
  public OptionalInt removedIn() {
    return removedIn < 0 ? OptionalInt.empty() : OptionalInt.of(removedIn);
  }

  @Override
  public String kind() {
    return switch (content) {
      case DATA -> "data file";
      case POSITION_DELETES -> isDeletionVector() ? "deletion vector" : "position delete file";
      case EQUALITY_DELETES -> "equality delete file";
      case UNKNOWN -> "file";
    };
  }

  @Override
  public String path() {
    return key.folder() + key.name();
  }

  @Override
  public RoaringBitmap snapshots() {
    return snapshots;
  }

  @Override
  public NodeAddress address(SnapshotOrder order) {
    return new NodeAddress.OfFile(
        order.representing(manifest.snapshots()).id(), manifest.path(), entryIndex, path());
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.of(recordCount);
  }

  @Override
  public List<Partition> partitions() {
    return partition.text().isEmpty() ? List.of() : List.of(partition);
  }

  private static OptionalLong present(long number) {
    return number == ABSENT ? OptionalLong.empty() : OptionalLong.of(number);
  }
}
