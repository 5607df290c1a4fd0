package dev.icekeel.table.scan;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.Optional;

/** Finds entries whose meaning for a scan is not defined. */
public final class EntryFitness {
  private EntryFitness() {}

  static Damage unknownKind(ManifestFile manifest) {
    return Damage.unsupported(
        manifest.path(), "is a kind of manifest that format versions 1 to 3 do not have");
  }

  public static Optional<Damage> check(ManifestEntry entry, ManifestFile.Content expected) {
    String manifest = entry.manifest().path();
    ContentFile file = entry.file();
    if (entry.status() == ManifestEntry.Status.UNKNOWN) {
      return Optional.of(
          Damage.unsupported(
              manifest,
              "has an entry with status "
                  + entry.statusCode()
                  + ", which format versions 1 to 3 do not have"));
    }
    if (!entry.isLive()) {
      return Optional.empty();
    }
    if (file.content() == FileContent.UNKNOWN) {
      return Optional.of(
          Damage.unsupported(
              manifest,
              "has an entry with content "
                  + file.contentCode()
                  + ", which format versions 1 to 3 do not have"));
    }
    if ((file.content() == FileContent.DATA) != (expected == ManifestFile.Content.DATA)) {
      return Optional.of(
          Damage.corrupt(
              manifest,
              "mixes data and delete files: "
                  + FileNames.of(file.path())
                  + " does not belong in it"));
    }
    if (file.isDeletionVector() && file.referencedDataFile().isEmpty()) {
      return Optional.of(
          Damage.corrupt(
              manifest,
              "does not say which data file the deletion vector in "
                  + FileNames.of(file.path())
                  + " is for"));
    }
    return Optional.empty();
  }
}
