package dev.icekeel.diagnose.check.rules.deletes;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.file.puffin.Blob;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.file.puffin.PuffinFile;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

final class InvalidDeletionVector extends Check implements CheckStage.OnEntry, CheckStage.OnVector {
  private final Map<String, Reading<PuffinFile>> footers = new ConcurrentHashMap<>();

  InvalidDeletionVector() {
    super(Rule.INVALID_DELETION_VECTOR);
  }

  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    ContentFile file = entry.stored().file();
    if (entry.file().isDeletionVector()
        && (file.referencedDataFile().isEmpty()
            || file.contentOffset().isEmpty()
            || file.contentSizeInBytes().isEmpty())) {
      table
          .finding(this, entry.file())
          .says(
              "The entry of the deletion vector lacks referenced_data_file, content_offset or content_size_in_bytes, so it cannot be applied.")
          .error();
    }
    entry
        .file()
        .vectorRange()
        .filter(
            range -> entry.file().isDeletionVector() && !range.liesWithin(0, entry.file().size()))
        .ifPresent(
            range ->
                table
                    .finding(this, entry.file())
                    .says(
                        "The entry puts a deletion vector of {} at offset {} of a file of {}.",
                        Quantities.count(range.length(), "byte"),
                        range.offset(),
                        Quantities.count(entry.file().size(), "byte"))
                    .error());
  }

  @Override
  public void vector(
      CheckContext table, DecodedEntry entry, StoredFile stored, Reading<DeletionVector> reading) {
    KnownFile known = entry.file();
    if (known.vectorRange().isEmpty()) {
      return;
    }

    reading
        .damage()
        .ifPresent(
            damage -> {
              if (damage.kind() != Damage.Kind.CORRUPT) {
                throw damage.exception();
              }
              if (!table.collector().hasError(Rule.WRONG_FILE_SIZE, known.path())) {
                table
                    .finding(this, known)
                    .says("The file {}. Queries that need it fail.", damage.detail())
                    .repair(Repairs::restore)
                    .error();
              }
            });
    reading
        .decoded()
        .ifPresent(
            vector -> {
              contents(table, known, vector);
              footer(table, known, stored);
            });
  }

  private void contents(CheckContext table, KnownFile known, DeletionVector vector) {
    Optional<KnownFile> target = known.target().flatMap(table.inventory()::find);
    if (vector.cardinality() != known.recordCount()) {
      table
          .finding(this, known)
          .says(
              "The deletion vector holds {}, and its entry records {}. Iceberg Java refuses it.",
              Quantities.count(vector.cardinality(), "position"),
              Quantities.count(known.recordCount()))
          .error();
    } else if (target.isPresent() && vector.last().orElse(-1) >= target.get().recordCount()) {
      table
          .finding(this, known)
          .says(
              "The deletion vector deletes position {} of {}, which has {}. It may be meant for another file.",
              vector.last().orElseThrow(),
              target.get().name(),
              Quantities.count(target.get().recordCount(), "row"))
          .unlessCausedBy(Rule.WRONG_RECORD_COUNT)
          .error();
    }
    Optional<Snapshot> parent =
        table.snapshotOrder().parentOf(table.snapshotOrder().at(known.snapshots().first()));
    known.target().stream()
        .flatMap(path -> table.inventory().vectorsOf(path).stream())
        .filter(
            older ->
                parent
                        .filter(
                            snapshot ->
                                older
                                    .snapshots()
                                    .contains(table.snapshotOrder().positionOf(snapshot)))
                        .isPresent()
                    && !older.snapshots().contains(known.snapshots().first()))
        .forEach(
            older ->
                Vectors.read(table, older)
                    .ifPresent(
                        before -> {
                          long revived =
                              before
                                  .positions()
                                  .filter(position -> !vector.contains(position))
                                  .count();
                          if (revived > 0) {
                            table
                                .finding(this, known)
                                .affecting(revived)
                                .says(
                                    "The deletion vector replaces the one in {} but lacks {} of it, so those rows are back.",
                                    older.name(),
                                    Quantities.count(revived, "position"))
                                .error();
                          }
                        }));
  }

  private void footer(CheckContext table, KnownFile known, StoredFile stored) {
    Reading<PuffinFile> puffin = footers.get(stored.path());
    if (puffin == null) {
      puffin = PuffinFile.read(stored);
      footers.put(stored.path(), puffin);
    }
    Optional<Blob> blob =
        puffin.decoded().stream()
            .flatMap(file -> file.blobs().stream())
            .filter(each -> known.vectorRange().equals(Optional.of(each.range())))
            .findFirst();
    Optional<String> owner = blob.flatMap(Blob::referencedDataFile);
    if (puffin.damage().filter(damage -> damage.kind() == Damage.Kind.CORRUPT).isPresent()
        || (puffin.damage().isEmpty() && blob.isEmpty())) {
      table
          .finding(this, known)
          .says(
              "The deletion vector is whole, but no Puffin footer describes it. Engines that read the footer refuse the file.")
          .repair(Repairs::applyDeletes)
          .warning();
    } else if (owner.isPresent()
        && !owner.map(FileNames::of).equals(known.target().map(FileNames::of))) {
      table
          .finding(this, known)
          .says(
              "The entry applies the deletion vector to {}, but its Puffin footer says that it is for {}. The wrong rows are deleted.",
              FileNames.of(known.target().orElse("")),
              FileNames.of(owner.get()))
          .error();
    }
  }
}
