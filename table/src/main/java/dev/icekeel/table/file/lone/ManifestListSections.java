package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.path;
import static dev.icekeel.table.file.lone.DescriptionCells.size;
import static dev.icekeel.table.file.lone.DescriptionCells.snapshot;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.value.Bytes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Describes a manifest list. It names no types, so partition bounds can only be shown as bytes. */
final class ManifestListSections {
  private ManifestListSections() {}

  static Description describe(ManifestList list) {
    return new Description.Builder()
        .fact("Format version", words(Optional.ofNullable(list.header().get("format-version"))))
        .fact("Snapshot", code(Optional.ofNullable(list.header().get("snapshot-id"))))
        .fact("Live data files", count(list.liveFiles(ManifestFile.Content.DATA)))
        .fact("Live delete files", count(list.liveFiles(ManifestFile.Content.DELETES)))
        .section(
            Section.of("Manifests", list.manifests())
                .numbered("Manifest")
                .column("Content", manifest -> words(manifest.content()))
                .column("Spec", manifest -> exact(manifest.specId()))
                .column("Added by", manifest -> snapshot(manifest.addedSnapshotId()))
                .column("Sequence number", manifest -> exact(manifest.sequenceNumber()))
                .column("Min sequence number", manifest -> exact(manifest.minSequenceNumber()))
                .column("Files", manifest -> counts(manifest.files()))
                .column("Rows", manifest -> counts(manifest.rows()))
                .column("First row id", manifest -> exact(manifest.firstRowId()))
                .column("Key metadata", manifest -> code(manifest.keyMetadata().map(Bytes::hex)))
                .column("Size", manifest -> size(manifest.length()))
                .column("Path", manifest -> path(manifest.path()))
                .details(ManifestListSections::summaries)
                .build())
        .section(AvroFiles.header(list.header()))
        .build();
  }

  private static DescriptionCell counts(ManifestFile.Counts counts) {
    Map<String, DescriptionCell> cells = new LinkedHashMap<>();
    cells.put("added", count(counts.added()));
    cells.put("existing", count(counts.existing()));
    cells.put("deleted", count(counts.deleted()));
    return new DescriptionCell.Pairs(cells);
  }

  private static Section summaries(ManifestFile manifest) {
    return Section.of("Partition ranges", manifest.summaries())
        .numbered("Field")
        .column("Lower bytes", summary -> code(summary.lower().map(Bytes::hex)))
        .column("Upper bytes", summary -> code(summary.upper().map(Bytes::hex)))
        .column("Has null", summary -> flag(summary.containsNull()))
        .column("Has NaN", summary -> flag(summary.containsNaN()))
        .build();
  }

  private static DescriptionCell flag(Optional<Boolean> flag) {
    return flag.<DescriptionCell>map(DescriptionCell.Flag::new)
        .orElse(DescriptionCell.Absent.UNKNOWN);
  }
}
