package dev.icekeel.table.manifest;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.value.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What a manifest list says of one manifest. Counts and summaries are claims, and absent ones are
 * unknown, not zero.
 *
 * @param length absent, like the spec id, where the snapshot names its manifests inline
 * @param summaries one for each field of the partition spec, or none
 */
public record ManifestFile(
    String path,
    OptionalLong length,
    OptionalInt specId,
    Content content,
    long sequenceNumber,
    long minSequenceNumber,
    OptionalLong addedSnapshotId,
    Counts files,
    Counts rows,
    List<PartitionSummary> summaries,
    Optional<Bytes> keyMetadata,
    OptionalLong firstRowId) {

  public enum Content {
    DATA,
    DELETES,
    UNKNOWN;

    static Content of(long code) {
      if (code == 0) {
        return DATA;
      }
      return code == 1 ? DELETES : UNKNOWN;
    }
  }

  public record Counts(OptionalLong added, OptionalLong existing, OptionalLong deleted) {
    static final Counts UNKNOWN =
        new Counts(OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty());

    /** Added and existing together. */
    public OptionalLong live() {
      return added.isPresent() && existing.isPresent()
          ? OptionalLong.of(added.getAsLong() + existing.getAsLong())
          : OptionalLong.empty();
    }
  }

  /** A manifest that no manifest list describes. */
  public static ManifestFile unlisted(String path, Content content, OptionalLong snapshotId) {
    return new ManifestFile(
        path,
        OptionalLong.empty(),
        OptionalInt.empty(),
        content,
        0,
        0,
        snapshotId,
        Counts.UNKNOWN,
        Counts.UNKNOWN,
        List.of(),
        Optional.empty(),
        OptionalLong.empty());
  }

  /** Present if the manifest is of a kind that the specification does not define. */
  public Optional<Damage> damage() {
    return content == Content.UNKNOWN
        ? Optional.of(
            Damage.undefined(path, "is a kind of manifest that format versions 1 to 3 do not have"))
        : Optional.empty();
  }
}
