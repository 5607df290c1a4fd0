package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.ReadManifest;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.diagnose.check.inventory.KnownFile;
import dev.icekeel.diagnose.check.inventory.KnownManifest;
import dev.icekeel.diagnose.check.inventory.Subject;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;

final class WrongFileSize extends Check implements Stage.OnManifest, Stage.OnFile {
  static final String NAME = "wrong-file-size";

  WrongFileSize() {
    super(
        NAME,
        Depth.METADATA,
        "A file's size is not the recorded one, from which readers find its end.");
  }

  @Override
  public void manifest(Inspection table, ReadManifest manifest) {
    long real = manifest.content().length();
    for (KnownManifest.Listing listing : manifest.known().listings()) {
      long recorded = listing.claims().length().orElse(real);
      if (recorded != real) {
        table
            .fault(this, manifest.known())
            .in(listing.snapshots())
            .says(
                "The manifest list records {}, and the manifest has {}. Engines that trust the list fail{}.",
                Quantities.count(recorded, "byte"),
                Quantities.count(real),
                recorded < real
                    ? ", or silently miss some of its "
                        + Quantities.count(manifest.tally().liveFiles(), "file")
                    : "")
            .repair(Repairs::rewriteManifests)
            .error();
      }
    }
  }

  @Override
  public void file(Inspection table, Subject known, long recordedSize, StoredFile stored) {
    if (recordedSize != stored.length()) {
      boolean isShort = stored.length() < recordedSize;
      // A deletion vector is found by its offset, so the size of its file matters less.
      boolean isHarmless = !isShort && known instanceof KnownFile file && file.isDeletionVector();
      table
          .fault(this, known)
          .says(
              "The {} is recorded with {} and has {}. {}",
              known.kind(),
              Quantities.count(recordedSize, "byte"),
              Quantities.count(stored.length()),
              isShort
                  ? "It was cut short or overwritten, or the record is wrong."
                  : "Readers look for its end in the wrong place.")
          .repair(
              repairs ->
                  known instanceof KnownFile file && file.isData()
                      ? repairs
                          .restoreOrDrop(known.path())
                          .after(
                              "If icekeel dump reads the file and finds the right rows, drop its entry and add it again.")
                      : Loss.repair(known).apply(repairs))
          .errorIf(!isHarmless);
    }
  }
}
