package dev.icekeel.table.manifest;

import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * The manifests of one snapshot.
 *
 * @param header the Avro header; empty where the snapshot names its manifests inline
 * @param fieldsFoundByName fields that lack the id that the specification gives them
 * @param mayLackBlocks whether it ends as a list cut between two Avro blocks would
 */
public record ManifestList(
    List<ManifestFile> manifests,
    Map<String, String> header,
    List<String> fieldsFoundByName,
    boolean mayLackBlocks) {
  public static Reading<ManifestList> read(StoredFile file) {
    return ManifestListDecoder.read(file);
  }

  /** The live files that the list claims for one kind of manifest; empty if a count is absent. */
  public OptionalLong liveFiles(ManifestFile.Content content) {
    return total(content, ManifestFile::files);
  }

  /** Like {@link #liveFiles}, for the rows in them. */
  public OptionalLong liveRows(ManifestFile.Content content) {
    return total(content, ManifestFile::rows);
  }

  private OptionalLong total(
      ManifestFile.Content content, Function<ManifestFile, ManifestFile.Counts> counts) {
    long total = 0;
    for (ManifestFile manifest : manifests) {
      if (manifest.content() == content) {
        OptionalLong live = counts.apply(manifest).live();
        if (live.isEmpty()) {
          return live;
        }
        total += live.getAsLong();
      }
    }
    return OptionalLong.of(total);
  }
}
