package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.ReadManifest;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.index.KnownManifest;
import dev.icekeel.diagnose.index.ManifestTotals;
import dev.icekeel.table.manifest.ManifestEntry.Status;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;

final class WrongManifestCounts extends Check implements CheckStage.OnManifest {
  WrongManifestCounts() {
    super(Rule.WRONG_MANIFEST_COUNTS);
  }

  @Override
  public void manifest(CheckContext table, ReadManifest manifest) {
    ManifestTotals totals = manifest.tally();
    for (KnownManifest.Listing listing : manifest.known().listings()) {
      ManifestFile claims = listing.claims();
      List<String> drift = new ArrayList<>();
      compare("files", claims.files(), totals::files, drift);
      compare("rows", claims.rows(), totals::rows, drift);
      if (claims.minSequenceNumber() > totals.minSequenceNumber()) {
        drift.add(
            "min_sequence_number is "
                + claims.minSequenceNumber()
                + ", not "
                + totals.minSequenceNumber());
      }
      boolean isSkipped =
          claims.files().live().equals(OptionalLong.of(0)) && totals.liveFiles() > 0;
      if (!drift.isEmpty()) {
        table
            .fault(this, manifest.known())
            .in(listing.snapshots())
            .says(
                "The manifest list disagrees with the manifest's entries: {}.{}",
                String.join("; ", drift),
                isSkipped ? " Engines that trust it skip the manifest." : "")
            .repair(isSkipped ? Repairs::rollBack : Repairs::rewriteManifests)
            .unless(
                isSkipped ? new Rule[0] : new Rule[] {Rule.WRONG_RECORD_COUNT, Rule.DUPLICATE_FILE})
            .errorIf(isSkipped);
      }
    }
  }

  private static void compare(
      String noun, ManifestFile.Counts claimed, ToLongFunction<Status> found, List<String> drift) {
    BiConsumer<Status, OptionalLong> one =
        (status, count) ->
            count.stream()
                .filter(value -> value != found.applyAsLong(status))
                .forEach(
                    value ->
                        drift.add(
                            status.name().toLowerCase(Locale.ROOT)
                                + "_"
                                + noun
                                + "_count is "
                                + value
                                + ", not "
                                + found.applyAsLong(status)));
    one.accept(Status.ADDED, claimed.added());
    one.accept(Status.EXISTING, claimed.existing());
    one.accept(Status.DELETED, claimed.deleted());
  }
}
