package dev.icekeel.table.manifest;

import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.PartitionSpec;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One file's line in a manifest. Holding it keeps the whole manifest in memory. */
public record ManifestEntry(Manifest manifest, int index) implements ScopedFile {
  public enum Status {
    EXISTING,
    ADDED,
    DELETED,
    UNKNOWN
  }

  /** The status as stored: 0, 1 or 2 up to format version 3. */
  public int statusCode() {
    return (int) stored(manifest.stored.status).orElseThrow();
  }

  public Status status() {
    return switch (statusCode()) {
      case 0 -> Status.EXISTING;
      case 1 -> Status.ADDED;
      case 2 -> Status.DELETED;
      default -> Status.UNKNOWN;
    };
  }

  public boolean isLive() {
    Status status = status();
    return status == Status.EXISTING || status == Status.ADDED;
  }

  /** Present if the specification does not say what a scan should do with this entry. */
  public Optional<Damage> damage() {
    return Optional.ofNullable(whyUndefined()).map(why -> Damage.undefined(manifest.path(), why));
  }

  private @Nullable String whyUndefined() {
    Status status = status();
    if (status == Status.UNKNOWN) {
      return "has an entry with status "
          + statusCode()
          + ", which format versions 1 to 3 do not have";
    }
    if (status == Status.DELETED) {
      return null;
    }
    ContentFile file = file();
    FileContent content = file.content();
    if (content == FileContent.UNKNOWN) {
      return "has an entry with content "
          + file.contentCode()
          + ", which format versions 1 to 3 do not have";
    }
    if ((content == FileContent.DATA)
        != (manifest.listed().content() == ManifestFile.Content.DATA)) {
      return "mixes data and delete files: " + FileNames.of(file.path()) + " does not belong in it";
    }
    if (file.isDeletionVector() && file.referencedDataFile().isEmpty()) {
      return "does not say which data file the deletion vector in "
          + FileNames.of(file.path())
          + " is for";
    }
    return null;
  }

  public ContentFile file() {
    return new ContentFile(manifest, index);
  }

  @Override
  public String path() {
    return file().path();
  }

  @Override
  public FileContent content() {
    return file().content();
  }

  @Override
  public Optional<PartitionSpec> spec() {
    return manifest.spec();
  }

  @Override
  public Partition partition() {
    return file().partition();
  }

  @Override
  public Optional<String> target() {
    return file().onlyTarget();
  }

  @Override
  public OptionalLong sequenceNumber() {
    Optional<Inheritable> number = dataSequenceNumber();
    return number.isPresent() ? OptionalLong.of(number.get().value()) : OptionalLong.empty();
  }

  /** The snapshot that added the file or, for a deleted entry, removed it. */
  public Optional<Inheritable> snapshotId() {
    return own(stored(manifest.stored.snapshotId))
        .or(() -> inherited(manifest.listed().addedSnapshotId()));
  }

  /**
   * The sequence number of the file's rows, which decides what deletes apply; empty if it is
   * wrongly absent.
   */
  public Optional<Inheritable> dataSequenceNumber() {
    return ownOrInherited(manifest.stored.sequenceNumber);
  }

  /** The sequence number of the commit that added the file. */
  public Optional<Inheritable> fileSequenceNumber() {
    return ownOrInherited(manifest.stored.fileSequenceNumber);
  }

  /** The row id of a data file's first row; empty in snapshots from before format version 3. */
  public Optional<Inheritable> firstRowId() {
    OptionalLong stored = file().storedFirstRowId();
    if (manifest.listed().firstRowId().isEmpty()) {
      return manifest.listed().length().isEmpty() ? own(stored) : Optional.empty();
    }
    boolean inherits = stored.isEmpty() && isLive() && file().content() == FileContent.DATA;
    return inherits
        ? Optional.of(new Inheritable(manifest.assignedRowId(index), true))
        : own(stored);
  }

  private Optional<Inheritable> ownOrInherited(@Nullable AvroShape field) {
    OptionalLong stored = stored(field);
    if (stored.isPresent()) {
      return own(stored);
    }
    if (manifest.predatesSequenceNumbers()) {
      return Optional.of(new Inheritable(0, true));
    }
    boolean inherits = status() == Status.ADDED && manifest.listed().length().isPresent();
    return inherits
        ? Optional.of(new Inheritable(manifest.listed().sequenceNumber(), true))
        : Optional.empty();
  }

  private OptionalLong stored(@Nullable AvroShape field) {
    return manifest.stored.records.number(index, field);
  }

  private static Optional<Inheritable> own(OptionalLong number) {
    return number.isPresent()
        ? Optional.of(new Inheritable(number.getAsLong(), false))
        : Optional.empty();
  }

  private static Optional<Inheritable> inherited(OptionalLong number) {
    return number.isPresent()
        ? Optional.of(new Inheritable(number.getAsLong(), true))
        : Optional.empty();
  }
}
