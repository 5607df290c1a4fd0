package dev.icekeel.repair.write;

import dev.icekeel.repair.change.DraftEntry;
import dev.icekeel.repair.change.Listings;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.io.OutputFile;

/** Writes manifests with Iceberg's writer, under the names of one commit. */
final class ManifestOutput {
  private final OutputFolder folder;
  private final IcebergFiles files;
  private final int formatVersion;
  private final UUID commitId;
  private int count;

  ManifestOutput(OutputFolder folder, IcebergFiles files, int formatVersion, UUID commitId) {
    this.folder = folder;
    this.files = files;
    this.formatVersion = formatVersion;
    this.commitId = commitId;
  }

  /**
   * Writes entries in the place of a manifest, and returns what a list is to say of the new one.
   */
  ManifestFile write(ManifestFile listed, List<DraftEntry> drafts) throws IOException {
    OutputFile file = folder.create("metadata/" + commitId + "-m" + count++ + ".avro");
    int specId = listed.specId().orElseThrow();
    Long snapshotId = listed.addedSnapshotId().stream().boxed().findFirst().orElse(null);
    // Iceberg's writer gives an added entry the manifest's snapshot id.
    List<DraftEntry> entries =
        drafts.stream()
            .map(
                entry ->
                    entry.status() == ManifestEntry.Status.ADDED
                            && entry.snapshotId() != listed.addedSnapshotId().orElse(-1)
                        ? entry.movedAs(ManifestEntry.Status.EXISTING)
                        : entry)
            .toList();
    long length =
        listed.content() == ManifestFile.Content.DATA
            ? fill(
                ManifestFiles.write(formatVersion, files.spec(specId), file, snapshotId),
                entries,
                files::dataFile)
            : fill(
                ManifestFiles.writeDeleteManifest(
                    formatVersion, files.spec(specId), file, snapshotId),
                entries,
                files::deleteFile);
    return Listings.counted(Listings.stored(listed, file.location(), length, specId), entries);
  }

  private static <F extends org.apache.iceberg.ContentFile<F>> long fill(
      ManifestWriter<F> writer, List<DraftEntry> entries, Function<DraftEntry, F> toFile)
      throws IOException {
    try (writer) {
      for (DraftEntry entry : entries) {
        if (entry.isLive() && entry.sequenceNumber().isEmpty()) {
          throw new Refusal(
              "A manifest cannot be written, because the sequence number of "
                  + entry.path()
                  + " is not known.");
        }
        long number = entry.sequenceNumber().orElse(0);
        Long fileNumber = entry.fileSequenceNumber().stream().boxed().findFirst().orElse(null);
        switch (entry.status()) {
          case ADDED -> writer.add(toFile.apply(entry), number);
          case DELETED -> writer.delete(toFile.apply(entry), number, fileNumber);
          case EXISTING, UNKNOWN ->
              writer.existing(toFile.apply(entry), entry.snapshotId(), number, fileNumber);
        }
      }
    }
    return writer.length();
  }
}
