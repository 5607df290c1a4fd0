package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.pairs;
import static dev.icekeel.table.file.lone.DescriptionCells.snapshot;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.file.puffin.Blob;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.file.puffin.PuffinFile;
import dev.icekeel.table.file.puffin.ThetaSketch;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A Puffin file, with each blob read and checked. */
public record PuffinContent(PuffinFile puffin, List<BlobContent> blobs) implements Contents {

  /**
   * What one blob turned out to hold.
   *
   * @param distinctValues from the footer or, failing that, from the sketch
   */
  public record BlobContent(
      Blob blob,
      Optional<DeletionVector> vector,
      OptionalLong distinctValues,
      Optional<Damage> damage) {}

  static PuffinContent read(StoredFile file, PuffinFile puffin, Progress progress) {
    List<BlobContent> blobs = new ArrayList<>();
    for (Blob blob : puffin.blobs()) {
      progress.checkCancelled();
      progress.report("Reading blobs", blobs.size(), puffin.blobs().size());
      blobs.add(blob.isDeletionVector() ? vector(file, blob) : statistic(file, blob));
    }
    return new PuffinContent(puffin, List.copyOf(blobs));
  }

  private static BlobContent vector(StoredFile file, Blob blob) {
    var reading = DeletionVector.read(file, blob.range().offset(), blob.range().length());
    Optional<Damage> damage = reading.damage();
    long found = reading.decoded().map(DeletionVector::cardinality).orElse(0L);
    long stated = blob.cardinality().orElse(found);
    if (damage.isEmpty() && found != stated) {
      String fault =
          "has a deletion vector at offset %s of %s, where its footer says %s"
              .formatted(blob.range().offset(), Quantities.count(found, "position"), stated);
      damage = Optional.of(Damage.corrupt(file.path(), fault));
    }
    return new BlobContent(blob, reading.decoded(), OptionalLong.empty(), damage);
  }

  private static BlobContent statistic(StoredFile file, Blob blob) {
    if (!blob.isThetaSketch() || blob.distinctValues().isPresent()) {
      return new BlobContent(blob, Optional.empty(), blob.distinctValues(), Optional.empty());
    }
    Reading<OptionalLong> estimate = PuffinFile.content(file, blob).map(ThetaSketch::estimate);
    return new BlobContent(
        blob, Optional.empty(), estimate.decoded().orElse(OptionalLong.empty()), estimate.damage());
  }

  @Override
  public Description describe() {
    return new Description.Builder()
        .fact("Written by", words(puffin.createdBy()))
        .section(
            Section.of("Blobs", blobs)
                .numbered("Blob")
                .column("Type", content -> code(content.blob.type()))
                .column("Fields", content -> exact(content.blob.fields()))
                .column("Snapshot", content -> snapshot(content.blob.snapshotId()))
                .column("Sequence number", content -> exact(content.blob.sequenceNumber()))
                .column("Offset", content -> exact(content.blob.range().offset()))
                .column("Length", content -> exact(content.blob.range().length()))
                .column("Codec", content -> words(content.blob.codec()))
                .column("Distinct values", content -> exact(content.distinctValues))
                .column("Properties", content -> pairs(content.blob.properties()))
                .details(content -> positions(content.vector))
                .build())
        .section(Section.ofProperties("Properties", puffin.properties()))
        .build();
  }

  static Section positions(Optional<DeletionVector> vector) {
    return Section.of("Deleted positions", vector.map(DeletionVector::runs).orElse(List.of()))
        .column("From", run -> exact(run.first()))
        .column("To", run -> exact(run.last()))
        .column("Rows", run -> count(run.length()))
        .build();
  }
}
