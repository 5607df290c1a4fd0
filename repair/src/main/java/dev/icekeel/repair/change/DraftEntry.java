package dev.icekeel.repair.change;

import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.manifest.ScopedFile;
import dev.icekeel.table.metadata.PartitionSpec;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An entry of a manifest that is yet to be written, with all that it would inherit spelled out.
 *
 * @param place where it was read, or which lost manifest it stands in
 * @param firstRowId empty if the manifest list is to assign one
 */
public record DraftEntry(
    Place place,
    ManifestEntry.Status status,
    long snapshotId,
    OptionalLong sequenceNumber,
    OptionalLong fileSequenceNumber,
    Optional<Inheritable> firstRowId,
    DraftFile file)
    implements ScopedFile {

  /** An entry's manifest, and its position there. */
  public record Place(String manifest, int index) {}

  public static DraftEntry of(ManifestEntry entry) {
    OptionalLong storedRowId = entry.file().storedFirstRowId();
    return new DraftEntry(
        new Place(entry.manifest().path(), entry.index()),
        entry.status(),
        entry.snapshotId().map(Inheritable::value).orElse(-1L),
        entry.sequenceNumber(),
        entry.fileSequenceNumber().stream().mapToLong(Inheritable::value).findFirst(),
        entry
            .firstRowId()
            .or(() -> storedRowId.stream().mapToObj(id -> new Inheritable(id, false)).findFirst()),
        DraftFile.of(entry));
  }

  public boolean isLive() {
    return status != ManifestEntry.Status.DELETED;
  }

  public boolean isData() {
    return file.content() == FileContent.DATA;
  }

  public DraftEntry with(DraftFile other) {
    return new DraftEntry(
        place, status, snapshotId, sequenceNumber, fileSequenceNumber, firstRowId, other);
  }

  public DraftEntry at(Place other) {
    return new DraftEntry(
        other, status, snapshotId, sequenceNumber, fileSequenceNumber, firstRowId, file);
  }

  public DraftEntry withSequenceNumber(long number) {
    return new DraftEntry(
        place, status, snapshotId, OptionalLong.of(number), fileSequenceNumber, firstRowId, file);
  }

  /** The entry in another manifest, where it can inherit nothing. */
  public DraftEntry movedAs(ManifestEntry.Status other) {
    return new DraftEntry(
        place,
        other,
        snapshotId,
        sequenceNumber,
        fileSequenceNumber,
        firstRowId.map(id -> new Inheritable(id.value(), false)),
        file);
  }

  public DraftEntry withoutRowIds() {
    return new DraftEntry(
        place, status, snapshotId, sequenceNumber, fileSequenceNumber, Optional.empty(), file);
  }

  @Override
  public String path() {
    return file.path();
  }

  @Override
  public FileContent content() {
    return file.content();
  }

  @Override
  public Optional<PartitionSpec> spec() {
    return file.spec();
  }

  @Override
  public Partition partition() {
    return file.partition();
  }

  @Override
  public Optional<String> target() {
    return file.target();
  }
}
